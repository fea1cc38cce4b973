import pytest

from difficulty.readers.formats import bytes_document

STORY = "<h1>Bees</h1><p>Bees live in <a href='/h'>hives</a> and visit many flowers each day.</p>"
MORE = "<p>They turn the nectar into honey, which feeds the colony through the winter.</p>"
PROSE = (
    "Bees\n\nBees live in hives and visit many flowers each day.\n\n"
    "They turn the nectar into honey, which feeds the colony through the winter."
)
MENU = "<ul><li><a href='/'>Home</a></li><li><a href='/n'>News</a></li></ul>"


def read(markup, name="a.html"):
    document = bytes_document(markup.encode(), name)
    assert document.error is None
    return document


@pytest.mark.parametrize(
    "page",
    [
        f"<header>The Daily {MENU}</header><main><article>{STORY}<div class='share'>Share</div>"
        f"{MORE}</article><section id='comments'><p>Great post!</p></section></main>"
        "<aside><p>Most read today</p></aside><footer>All rights reserved.</footer>",
        f"<div id='header'>The Daily</div><div class='has-sidebar'><div>{STORY}{MORE}</div>"
        "<div class='sidebar'>About us</div></div><div class='cookie-bar'>We use cookies.</div>",
        f"<table><tr><td>{MENU}<td>{STORY}{MORE}</table><p><a href=b>Up</a> | <a href=t>Top</a>",
        f"<body><form><nav>Menu</nav>{STORY}<script>go()</script><pre>x = 1</pre></body>{MORE}",
        f"<article>{STORY}</article><article>{MORE}</article><p hidden>Secret</p>",
        f"{STORY}<section id='social-insects'>{MORE}</section>",
        f"{'<font>' * 400}{STORY}{MORE}",
    ],
    ids=["landmarks", "names", "table", "form", "articles", "heading ids", "unclosed"],
)
def test_a_page_gives_its_main_content(page):
    assert read(page).text == PROSE


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("", ""),
        ("Hi there.", "Hi there."),
        ("<p>One<p>Two", "One\n\nTwo"),
        ("<a href='x'>Only a link</a>", "Only a link"),
        ("<footer>All there is.</footer>", "All there is."),
        ("One\nline<br>two<br><br>Next", "One line\ntwo\n\nNext"),
        ("<p>H<sub>2</sub>O is&nbsp;wet.<sup><a href='#n'>[1]</a></sup>", "H2O is wet."),
        ('<?xml version="1.0" encoding="utf-8"?><html><title/><script/><p>Café', "Café"),
    ],
)
def test_fragments_and_short_pages_are_kept_whole(page, text):
    assert read(page).text == text


def test_lists_are_numbered_as_a_browser_shows_them():
    page = "<ol start=3><li><p>Why?<p>Say.<ol type=a><li>x<li value=4>y</ol><li>How?</ol>"
    found = [(block.level, block.marker) for block in read(page).blocks]
    assert found == [(1, "3."), (1, ""), (2, "a."), (2, "d."), (1, "4.")]


def test_bold_follows_inline_styles():
    document = read(
        "<b style='font-weight:normal'>A  <span style='font-weight:700'>stem </span> <b>cell</b>."
    )
    assert (document.text, document.bold) == ("A stem cell.", ((2, 11),))


def test_markdown_leaves_out_what_is_not_prose():
    document = read(
        "---\ntitle: No\n---\n# Cells {#cells}\n\nA [cell](x.html)[^1] costs $5 or\n$6. ![No](a)"
        "\n\n```\ncode()\n```\n\n$$x^2$$\n\n<!-- no -->\n\n| Part | Job |\n|-|-|\n| `DNA` | Genes |"
        "\n\n[^1]: No.\n",
        "a.md",
    )
    assert document.text == "Cells\n\nA cell costs $5 or $6.\n\nPart\n\nJob\n\nDNA\n\nGenes"
    assert [(block.kind, block.source) for block in document.blocks[1::4]] == [
        ("paragraph", "line 6"),
        ("cell", "line 19"),
    ]


def test_a_no_break_space_ends_a_markdown_marker():
    assert read("#\u00a0Cells", "a.md").blocks[0].kind == "heading"
