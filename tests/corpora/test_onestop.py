import re
from statistics import fmean

import pytest

from difficulty.corpora import onestop
from difficulty.models.gcn import shipped_gcn
from difficulty.text.analysis import analyse


@pytest.fixture(scope="module")
def examples(mirror):
    return onestop.load().examples


def test_every_article_has_three_levels(examples):
    assert len({(e.group, e.label) for e in examples}) == len(examples) == 567
    assert len({e.group for e in examples}) == 189


def test_the_texts_are_decoded_and_mended(examples):
    text = " ".join(e.document.text for e in examples)
    assert not re.findall(r"[\x00-\x09\x0b-\x1f\ufffdÕÒ]|\brst\b|dif cult|^Intermediate", text)


def test_the_gcn_orders_the_levels_on_average(examples):
    means = [
        fmean(shipped_gcn().level(analyse(e.document.text)) for e in examples[label:90:3])
        for label in range(3)
    ]
    assert means[0] < means[1] < means[2]
