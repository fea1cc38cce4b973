import pytest

from difficulty.features.formulas import dale_chall_adjusted
from difficulty.features.readability import dale_chall, gcn_level


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The enzyme is in the water.", 6.5658),
        ("The enzyme is in the water. The enzyme is in the water.", 6.5658),
        ("The boys walked home.", 0.1984),
        ("Tom lives in Ohio.", 0.1984),
        ("The lymph is in the arm.", 6.5658),
        ("The dog ran to the big tree.", 0.3472),
        ("I don’t know the way home.", 0.2976),
        ("I don't know the way home.", 0.2976),
    ],
)
def test_the_published_formula(evidence, text, expected):
    assert dale_chall_adjusted(evidence(text)) == pytest.approx(expected, abs=5e-5)


def test_the_thesis_formula_has_no_step(evidence):
    expected = 0.1579 * 100 / 6 + 0.0496 * 6
    assert dale_chall(evidence("The enzyme is in the water.")) == pytest.approx(expected)


def test_the_gcn_level_is_higher_for_easier_text(evidence):
    easy = gcn_level(evidence("I have a dog. We play in the park."))
    hard = gcn_level(evidence("Allosteric inhibition attenuates catalytic throughput markedly."))
    assert 0 <= hard < 2.5 < 3.5 < easy <= 5
