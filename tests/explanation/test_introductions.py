import io

import difficulty
from difficulty.api.scorer import explain_document
from difficulty.explanation.introductions import Introductions
from difficulty.explanation.terms import typed_key
from difficulty.readers.formats import bytes_document
from difficulty.reports.explanation_pages import explanation_html, print_explanation
from difficulty.reports.explanation_view import View
from difficulty.text.analysis import analyse

TEXT = (
    "Osmosis is the movement of water through a thin wall. The **vacuole** swells with it. "
    "Leaves hold chlorophyll, a green pigment. Air comes in through stomata (tiny holes). "
    "The mitochondria and the ribosomes are busy all day."
)


def introductions(markdown):
    document = bytes_document(markdown.encode(), "a.md")
    return Introductions(analyse(document.text), document.bold)


def test_explain_tells_what_is_explained_from_what_is_assumed():
    document = bytes_document(TEXT.encode(), "a.md")
    result = explain_document(difficulty.Scorer.load(), document, glossary=["Ribosome"])
    found = {c.name: c.introduction and c.introduction.how for c in result.concepts}
    expected = {
        "osmosis": "definition",
        "vacuole": "bold",
        "chlorophyll": "apposition",
        "stomata": "parentheses",
        "ribosomes": "glossary",
        "mitochondria": None,
    }
    assert {name: found[name] for name in expected} == expected
    assert all(c.explained == bool(found[c.name]) for c in result.concepts)
    place = next(c.introduction for c in result.concepts if c.name == "stomata")
    assert result.text[slice(*place.span)] == "stomata"
    assert place.sentence == "Air comes in through stomata (tiny holes)."
    print_explanation(View(result), printed := io.StringIO())
    assert "mitochondria: assumed" in printed.getvalue()
    assert "osmosis: explained" in printed.getvalue()
    assert 'class="standing assumed">assumed' in explanation_html(View(result))


def test_bold_labels_stress_and_sentences_are_not_terms():
    found = introductions(
        "**Figure 2** shows **adenosine triphosphate (ATP)**. **Never** eat it. "
        "**Wash your hands well with soap before you leave the room.** See the **ion**s."
    )
    bold = [each.key for each in found.all if each.how == "bold"]
    assert bold == [("adenosine", "triphosphate"), ("atp",), ("ion",)]


def test_a_rare_word_carries_its_explanation_into_a_phrase_and_a_common_one_does_not():
    found = introductions(
        "A hypotonic solution is a mixture that holds little salt. "
        "Transport is the way that things move. Chloroplasts, which trap light, are green."
    )
    assert found.of(typed_key("hypotonic")) and found.of(typed_key("chloroplast"))
    assert not found.of(typed_key("active transport")) and not found.of(typed_key("solution"))


def test_an_aside_after_an_abbreviation_explains_its_words_too():
    found = introductions("It burns adenosine triphosphate (ATP), a fuel. It has lactic acid (LA).")
    assert found.of(typed_key("adenosine triphosphate")).how == "apposition"
    assert found.of(typed_key("LA")) and not found.of(typed_key("lactic acid"))
