from difficulty.corpora import sample


def test_the_sample_is_called_model_written_and_has_even_lengths():
    corpus = sample.load()
    assert "model-written" in corpus.note
    assert len({(e.group, e.label) for e in corpus.examples}) >= 90
    assert all(135 <= len(e.document.text.split()) <= 165 for e in corpus.examples)
