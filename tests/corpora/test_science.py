import numpy as np
import pytest

from difficulty.corpora import science
from difficulty.corpora.textbooks import BOOKS, Paragraph

PARAGRAPHS = [
    Paragraph("", book.publisher, book.name, f"{book.name}/{n}", "", book.grades, n == 0)
    for book in BOOKS
    for n in [*range(6)] * 2
]


def test_the_label_9_to_12_spans_two_bands_and_ranks_between_them():
    grades = [(5, 5), (6, 8), (10, 10), (9, 12), (11, 11)]
    spans = science.fine_spans([Paragraph("", "", "", "", "", each, False) for each in grades])
    assert spans.tolist() == [[0, 0], [1, 1], [2, 2], [2, 3], [3, 3]]
    assert science.coarse_spans(spans).tolist() == [[0, 0], [1, 1], [2, 3], [2, 3], [2, 3]]
    assert science.middle_grades(spans).tolist() == [4.5, 7, 9.5, 10.5, 11.5]


@pytest.mark.parametrize("seed", range(3))
def test_nothing_held_out_or_reserved_is_trained_or_stopped_on(seed):
    def each(attribute, rows):
        return {getattr(PARAGRAPHS[row], attribute) for row in rows}

    protocols = science.protocols(PARAGRAPHS, seed)
    for fold in (*protocols["books"], *protocols["chapters"]):
        taught = np.setdiff1d(fold.train, fold.validation)
        assert each("reserved", fold.train) == {False}
        assert set(fold.validation) < set(fold.train)
        assert each("chapter", taught).isdisjoint(each("chapter", fold.validation))
        assert each("book", taught) == each("book", fold.validation)
    assert each("reserved", protocols["chapters"][0].test) == {True}
    for fold in protocols["books"]:
        assert each("book", fold.train).isdisjoint(each("book", fold.test))
        assert len(each("publisher", fold.test)) == 2
        assert len(np.unique(science.fine_spans(PARAGRAPHS)[fold.test], axis=0)) == 5
    assert sum(len(fold.test) for fold in protocols["books"]) == len(PARAGRAPHS)
