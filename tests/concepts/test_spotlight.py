"""The Spotlight linker, against a stand-in that follows the server's source."""

from xml.etree import ElementTree

import pytest

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.protocols import Link
from difficulty.concepts.service import ServiceDownError, ServiceError
from difficulty.text.analysis import analyse

DBR = "http://dbpedia.org/resource/"
DNA = Link("DNA", 30, 0.75, 0.3333333)


@pytest.fixture
def link(spotlight):
    def link(text, *phrases):
        analysis = analyse(text)
        firsts = [analysis.tokens.index(phrase.split()[0]) for phrase in phrases]
        mentions = [range(n, n + len(p.split())) for n, p in zip(firsts, phrases, strict=True)]
        source = ConceptSource("dbpedia", spotlight.url, f"{spotlight.url}/unused")
        return source.open().linker.link(analysis, mentions)

    return link


def resource(name, phrase, offset, rank2="3.3E-4"):
    return {
        "@URI": DBR + name,
        "@support": "12",
        "@surfaceForm": phrase,
        "@offset": str(offset),
        "@similarityScore": "0.9",
        "@percentageOfSecondRank": rank2,
    }


def found(*resources):
    return 200, {}, {"@text": "", "Resources": list(resources)}


def sent(spotlight):
    return ElementTree.fromstring(spotlight.requests[-1].form["text"])


def test_phrases_are_sent_in_context_with_no_threshold(spotlight, link):
    assert link("DNA stores genes.", "DNA", "genes") == [DNA, Link("Gene", 5, 1.0, 0.0)]
    request = spotlight.requests[-1]
    assert sent(spotlight).get("text") == "DNA stores genes."
    assert request.form["confidence"] == "0"
    assert request.headers["User-Agent"].startswith("difficulty/")


def test_a_reply_without_resources_means_no_link_and_is_cached(spotlight, link):
    for _ in range(2):
        assert link("The zorblax ate.", "zorblax") == [None]
    assert len(spotlight.about("zorblax")) == 1


def test_offsets_count_utf_16_units(spotlight, link):
    assert link("🧬 DNA stores genes.", "DNA") == [DNA]
    assert sent(spotlight)[0].get("offset") == "3"


@pytest.mark.parametrize("order", [1, -1])
def test_the_longest_of_nested_names_wins(spotlight, link, order):
    nested = [resource("New_York", "New York", 7), resource("The_Times", "New York Times", 7)]
    spotlight.fail("York", found(*nested[::order]))
    [times] = link("🧬🧬 A New York Times story.", "New York Times")
    assert times == Link("The_Times", 12, 0.9, 0.00033)


def test_a_text_cannot_break_or_change_the_xml(spotlight, link):
    text = 'AT&T \f\0\ud800\uffff"/><surfaceForm name="water" offset="0"/>\r\n]]> &amp; <!-- DNA.'
    assert link(text, "DNA") == [DNA]
    [form] = sent(spotlight)
    assert sent(spotlight).get("text")[int(form.get("offset")) :] == "DNA."


def test_a_wrapped_phrase_is_sent_as_one_line(link):
    assert link("It is a cell\r\n  membrane.", "cell membrane")[0].entity == "Cell_membrane"


def test_a_text_over_the_size_limit_is_sent_as_excerpts(spotlight, link):
    text = f"DNA is long. {'é' * 400_000}\n\nIt holds genes."
    assert [each.entity for each in link(text, "DNA", "genes")] == ["DNA", "Gene"]


@pytest.mark.parametrize(
    ("spelt", "name"),
    [("%C3%89mile_%28x%29", "Émile_(x)"), ("Émile_(x)", "Émile_(x)"), ("Why%3F", "Why?")],
)
def test_either_spelling_of_an_iri_gives_one_name(spotlight, link, spelt, name):
    spotlight.fail("DNA", found(resource(spelt, "DNA", 0)))
    assert link("DNA is long.", "DNA")[0].entity == name


def test_older_servers_replies_are_read(spotlight, link):
    entry = {key[1:]: value for key, value in resource("DNA", "DNA", 0, rank2="-1.0").items()}
    spotlight.fail("DNA", (200, {}, {"text": "", "Resources": {"Resource": [entry]}}))
    assert link("DNA is long.", "DNA") == [Link("DNA", 12, 0.9, 0.0)]


FAULTS = [
    (400, {"Content-Type": "application/json"}, "java.lang.NullPointerException"),
    (403, {}, "<html>Forbidden</html>"),
    (429, {}, ""),
    (502, {}, "<html>Bad Gateway</html>"),
    (200, {}, "<html>Maintenance</html>"),
    (200, {}, {"error": "busy"}),
    (200, {"Content-Length": "999"}, {"@text": ""}),
    found(resource("DNA", "DNA", 5)),
    found(resource("DNA", "DNA", 0, rank2="NaN")),
    "drop",
]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_passing_fault_is_retried(spotlight, link, fault):
    spotlight.fail("DNA", fault, times=3)
    assert link("DNA is long.", "DNA") == [DNA]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_lasting_fault_is_an_error_and_is_not_cached(spotlight, link, fault):
    spotlight.fail("DNA", fault)
    with pytest.raises(ServiceError, match=r"Spotlight at .* failed"):
        link("DNA is long.", "DNA")
    assert len(spotlight.about("DNA")) == 4
    spotlight.fail("DNA", None)
    assert link("DNA is long.", "DNA") == [DNA]


@pytest.mark.parametrize("fault", ["hang", "trickle"])
def test_a_hang_is_tried_twice(spotlight, link, monkeypatch, fault):
    monkeypatch.setenv("DIFFICULTY_TIMEOUT", "0.5")
    spotlight.fail("DNA", fault)
    with pytest.raises(ServiceError, match="no reply in time"):
        link("DNA is long.", "DNA")
    assert len(spotlight.about("DNA")) == 2


def test_retry_after_is_obeyed(spotlight, link):
    spotlight.fail("DNA", (429, {"Retry-After": "1"}, ""), times=1)
    link("DNA is long.", "DNA")
    refused, accepted = spotlight.about("DNA")
    assert accepted.arrived - refused.arrived >= 1


def test_a_wrong_path_is_not_retried(spotlight, link):
    spotlight.url += "/en"
    with pytest.raises(ServiceDownError, match=r"HTTP 404.*--spotlight-url"):
        link("DNA is long.", "DNA")
    assert len(spotlight.requests) == 1
