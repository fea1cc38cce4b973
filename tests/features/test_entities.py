import math

import pytest

from difficulty.features.catalogue import CATALOGUE, feature_set


def values(found):
    return {name: CATALOGUE[name].compute(found) for name in feature_set("thesis")}


def test_features_of_a_small_world_match_values_worked_by_hand(evidence, small_snapshot):
    found = values(evidence("The cell holds water, and the cell has a nucleus.", small_snapshot))
    # Cell: 2 in, 2 out, depth 2. Water: 2 in, 0 out, depth 1. Nucleus: 1 in, 1 out, depth 3.
    assert found["degree"] == pytest.approx((4 + 2 + 2) / 3)
    assert found["specificity"] == 2
    # {Biology, Science}, {Science, Root} and {Organelles, Biology}.
    assert found["coherence"] == pytest.approx((1 / 3 + 1 / 3 + 0) / 3)
    assert found["support"] == pytest.approx((30 + 50 + 5) / 3)
    assert found["offset"] == pytest.approx(1 / 3)
    assert found["degree_centrality"] == pytest.approx(4 / 3)
    assert found["shortest_path"] == pytest.approx(4 / 3)


def test_without_a_concept_only_language_is_defined(evidence):
    found = values(evidence("Go away now."))
    assert len(found) == 20
    assert [name for name in found if not math.isnan(found[name])] == ["dale_chall", "gcn_level"]


def test_with_one_concept_only_pair_features_are_undefined(evidence):
    found = values(evidence("Photosynthesis."))
    assert [name for name in found if math.isnan(found[name])] == ["coherence", "shortest_path"]


def test_a_whole_book_gets_the_features_of_its_one_sentence(evidence):
    book, sentence = (values(evidence("Cells divide often. " * n)) for n in (60_000, 1))
    assert book == pytest.approx(sentence, nan_ok=True)
