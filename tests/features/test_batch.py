import pytest

from difficulty.concepts.backends import ConceptSource
from difficulty.core.document import Document
from difficulty.corpora import sample
from difficulty.features import batch, cache
from difficulty.features.catalogue import feature_set

NAMES = feature_set("thesis")
DOCUMENTS = [example.document for example in sample.load().examples[:6]]


@pytest.fixture
def analysed(monkeypatch, tmp_path):
    """The texts that were analysed in this process, starting from an empty cache."""
    texts, analyse = [], batch.analyse
    monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path))
    monkeypatch.setattr(batch, "analyse", lambda text: texts.append(text) or analyse(text))
    return texts


def rows(documents, kb="wordnet", jobs=1):
    return batch.feature_rows(documents, NAMES, ConceptSource(str(kb)), jobs)


def test_an_interrupted_job_repeats_no_finished_work(analysed):
    stopped = rows(DOCUMENTS)
    first = [next(stopped), next(stopped)]
    stopped.close()
    assert list(rows(DOCUMENTS))[:2] == first
    assert analysed == [document.text for document in DOCUMENTS]


def test_another_knowledge_base_is_not_served_from_the_cache(analysed, small_snapshot):
    cell = [Document("a", "The cell holds water.")]
    assert next(rows(cell)).values[0] != next(rows(cell, small_snapshot)).values[0]


def test_a_failed_document_keeps_its_place(analysed):
    found = list(rows([Document("a", "?!"), DOCUMENTS[0], Document("c", error="Unreadable.")]))
    assert [row.error for row in found] == ["The text has no words.", None, "Unreadable."]


def test_workers_give_the_same_rows_in_the_same_order(analysed, monkeypatch):
    monkeypatch.setattr(batch, "_WORTH_WORKERS", 0)
    monkeypatch.setattr(batch, "_BATCH", 1)
    found = list(rows(DOCUMENTS, jobs=2))
    assert not analysed
    for row, document in zip(found, DOCUMENTS, strict=True):
        assert row.values == pytest.approx(
            batch.compute_row(document, NAMES, ConceptSource()).values
        )


def test_the_cache_keeps_only_its_newest_rows_and_the_start_of_a_large_job(analysed, monkeypatch):
    monkeypatch.setattr(cache, "_ROWS_KEPT", 3)
    monkeypatch.setattr(cache, "_ROWS_A_JOB", 2)
    monkeypatch.setattr(batch, "_BATCH", 1)
    list(rows(DOCUMENTS[:3]))
    list(rows(DOCUMENTS[3:]))
    analysed.clear()
    monkeypatch.setattr(cache, "_ROWS_A_JOB", 0)
    list(rows(DOCUMENTS))
    assert analysed == [DOCUMENTS[number].text for number in (0, 2, 5)]
