import pytest

from difficulty.corpora import clear


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("http://www.gutenberg.org/files/12/12-h/12-h.htm#a", "http://gutenberg.org/ebooks/12"),
        ("http://www.gutenberg.org/cache/epub/12/pg12.html", "http://gutenberg.org/ebooks/12"),
        ("https://www.example.org/newts#tails", "http://example.org/newts/\n"),
    ],
)
def test_addresses_of_one_source_share_a_group(one, other):
    assert clear.source(one, "", "Newts") == clear.source(other, "", "Toads")


@pytest.mark.parametrize("url", ["http://gutenberg.org/ebooks/12", "http://example.org/?book=1"])
def test_other_books_of_a_site_have_other_groups(url):
    assert clear.source(url, "", "Newts") != clear.source(url + "3", "", "Newts")


def test_without_a_page_the_title_or_anthology_is_the_source():
    assert clear.source("https://example.org/#", "Level 3", "The old\nNewt!") == "the old newt"
    assert clear.source("", "Pond Tales", "Newts") == "pond tales"
    assert clear.source("Link", "", "Newts") == "newts"


def test_the_corpus_loads(mirror):
    excerpts = clear.load()
    assert len({each.id for each in excerpts}) == len(excerpts) == 4724
    assert len({each.group for each in excerpts}) == 2940
    first = excerpts[0]
    assert (first.id, first.lexile, first.group) == ("400", 900, "gutenberg.org/5631")
    assert (first.easiness, first.standard_error) == pytest.approx((-0.340, 0.464), abs=1e-3)
    assert sum(each.lexile == 505 for each in excerpts) == 18
