import numpy as np
import pytest

from difficulty.core.dataset import Dataset
from difficulty.corpora import onestop, own, sample
from difficulty.evaluation.leaks import audit


def leaks(corpus, change=lambda text, label: text):
    examples = corpus.examples
    labels = np.array([e.label for e in examples])
    groups = np.unique([e.group for e in examples], return_inverse=True)[1]
    data = Dataset((), np.empty((len(examples), 0)), labels, groups, len(corpus.levels))
    texts = [change(e.document.text, e.label) for e in examples]
    found = audit([e.document.id for e in examples], texts, data, corpus.levels)
    return {leak.kind: leak.message for leak in found}


def test_a_fair_corpus_gets_no_warning():
    assert leaks(sample.load()) == {}


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("length", lambda text: text + " " + text),
        ("first word", lambda text: "Beginner " + text.partition(" ")[2]),
        ("punctuation", lambda text: text + " §"),
        ("duplicates", lambda text: sample.load().examples[2].document.text.upper()),
    ],
)
def test_a_planted_leak_is_found(kind, change):
    assert kind in leaks(sample.load(), lambda text, label: change(text) if label == 2 else text)


def test_clean_onestop_leaks_only_its_length(mirror):
    assert list(leaks(onestop.load())) == ["length"]


def test_onestops_text_folders_show_both_of_their_leaks(mirror):
    corpus = own.load(next(mirror.glob("*/OneStop*/*/Texts-Separated*")), own.Labelling())
    assert corpus.levels == ("Adv-Txt", "Int-Txt", "Ele-Txt")
    assert len({example.group for example in corpus.examples}) == 189
    found = leaks(corpus)
    # Int-Txt holds a second copy of itself, with the quotes and without the heading.
    assert "'intermediate' starts 50% of the Int-Txt texts" in found["first word"]
    assert "'’' is in" in found["punctuation"]
    assert "and 50% of the Int-Txt" in found["punctuation"]
