import pytest
from page_driver import CHROMIUM, chromium

import difficulty
from difficulty.reports.explanation_pages import explanation_html
from difficulty.reports.explanation_view import View

SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"


@pytest.fixture(scope="module")
def browser(web):
    pytest.importorskip("playwright", reason="Playwright is not installed")
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    """Every test also holds the page to its policy, and to its own server."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, faults, urls = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: urls.append(request.url))
        page.goto(address)
        yield page
    assert not faults
    assert all(url.removeprefix("blob:").startswith(address) for url in urls)


def shown_text(page):
    page.wait_for_selector("#result[aria-busy=false] .passage")
    return page.locator(".passage").evaluate(
        """(passage) => {
          const copy = passage.cloneNode(true);
          copy.querySelectorAll(".score").forEach((badge) => badge.remove());
          return copy.textContent;
        }"""
    )


def assert_shows(page, text, **options):
    view = View(difficulty.explain(text, **options))
    assert shown_text(page) == text
    assert page.text_content("#result .headline") == view.headline
    assert page.text_content("#result .summary") == " ".join(view.summary)
    concepts = page.locator(".concepts .concept").all_text_contents()
    assert concepts == [concept.name for concept in view.explanation.concepts]


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return download.value.path().read_text("utf-8")


def upload(page, name, data, button="#choose"):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def wait_for_notice(page, words):
    page.locator("#notice", has_text=words).wait_for()


def test_the_result_follows_a_paste_and_then_edits(page, texts):
    text = texts["cells/hard"]
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.press("#text", "ControlOrMeta+v")
    assert_shows(page, text)
    page.keyboard.type(" Cells are small.")
    page.select_option("#target", "5")
    page.fill("#known", "ribosomes, nucleus\norganelle")
    known = ["ribosomes", "nucleus", "organelle"]
    assert_shows(page, f"{text} Cells are small.", known=known, target_grade=5)
    page.fill("#text", "")
    page.wait_for_selector("#welcome")
    assert not page.is_visible("#download")


def test_a_reply_to_an_older_text_is_never_shown(page):
    held = []
    page.route("**/page/result", lambda route: held.append(route))

    def next_request():
        while not held:
            page.wait_for_timeout(10)
        return held.pop()

    page.fill("#text", "The old text.")
    old = next_request()
    page.fill("#text", "The new text.")
    old.continue_()
    new = next_request()
    assert page.text_content("#result") == ""
    new.continue_()
    assert shown_text(page) == "The new text."


def test_a_problem_replaces_the_result_until_it_is_mended(page):
    page.fill("#text", "Ice is cold.")
    shown_text(page)
    page.fill("#text", "...")
    assert page.wait_for_selector("#problem").text_content() == "The text has no words."
    assert page.text_content("#result") == ""
    page.route("**/page/result", lambda route: route.abort(), times=1)
    page.fill("#text", "Ice")
    page.locator("#problem", has_text="does not answer").wait_for()
    page.fill("#text", "Ice melts.")
    assert shown_text(page) == "Ice melts."
    assert not page.is_visible("#problem")


def test_a_chosen_file_goes_into_the_editor(page, word_file):
    upload(page, "ice.docx", word_file)
    assert_shows(page, "Glaciers\n\nA glacier is a slow river of ice.")
    assert page.input_value("#text") == shown_text(page)


def test_a_dropped_file_goes_into_the_editor(page):
    dropped = page.evaluate_handle(
        """() => {
          const transfer = new DataTransfer();
          transfer.items.add(new File(["Ice is **cold**."], "ice.md"));
          return transfer;
        }"""
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": dropped})
    assert shown_text(page) == "Ice is cold."


@pytest.mark.parametrize(
    ("choice", "expected"),
    [("Cancel", "Mine."), ("Add to the end", "Mine.\n\nTheirs."), ("Replace", "Theirs.")],
)
def test_a_file_asks_before_it_takes_the_place_of_typed_text(page, choice, expected):
    page.fill("#text", "Mine.")
    upload(page, "a.txt", b"Theirs.")
    page.get_by_role("button", name=choice).click()
    page.locator("#notice", has_text="Reading").wait_for(state="detached")
    assert page.input_value("#text") == shown_text(page) == expected


def test_a_broken_file_is_named_and_leaves_the_text(page):
    page.fill("#text", "Mine.")
    upload(page, "broken.pdf", b"Not one.")
    wait_for_notice(page, "broken.pdf: This is not a PDF")
    assert page.input_value("#text") == "Mine."


def test_markup_in_a_text_or_a_file_name_stays_text(page):
    text, name = f"Cells divide. {SCRIPT} They grow.", f"{SCRIPT}.txt"
    upload(page, name, text.encode())
    wait_for_notice(page, f"Text from {name}")
    assert shown_text(page) == text
    assert page.locator("main script, main img").count() == 0
    assert page.evaluate("window.ran") is None
    report = downloaded(page)
    assert "<script" not in report and "<img" not in report


def test_the_keyboard_reaches_everything_and_downloads_the_report(page):
    def tab_to(name):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.id") == name

    tab_to("job-text")
    tab_to("choose")
    tab_to("example")
    page.keyboard.press("Enter")
    wait_for_notice(page, "model-written")
    tab_to("text")
    tab_to("target")
    page.keyboard.press("6")
    tab_to("known")
    view = View(difficulty.explain(shown_text(page), target_grade=6))
    page.get_by_role("status").filter(has_text=f"{view.headline}. Score").wait_for()
    tab_to("choose-glossary")
    tab_to("glossary")
    tab_to("download")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "difficulty-report.html"
    assert download.value.path().read_text("utf-8") == explanation_html(view)


def test_a_narrow_screen_needs_no_sideways_scrolling(page, texts):
    page.set_viewport_size({"width": 320, "height": 640})
    page.fill("#text", f"{texts['cells/hard']} {'long' * 40}")
    shown_text(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.click("#job-sheet")
    page.wait_for_selector(".sheet")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


ORIGINAL = "Roots take in water by osmosis. The water then rises through the xylem to the leaves."
GUTTED = "Roots take in water. It goes up to the leaves by capillarity."


def comparison(page):
    page.wait_for_selector("#result[aria-busy=false] .since")
    return page.locator(".since .terms").all_text_contents()


def test_gutting_a_text_is_shown_beside_the_editor_and_in_the_report(page):
    page.fill("#text", ORIGINAL)
    shown_text(page)
    assert page.locator(".since").count() == 0
    page.fill("#text", "")
    page.fill("#text", GUTTED)
    assert comparison(page) == [
        "Key concepts dropped: osmosis, xylem",
        "New and unexplained: capillarity",
    ]
    before, after = difficulty.score(ORIGINAL), difficulty.score(GUTTED)
    assert f"knowledge\xa0{after.knowledge - before.knowledge:+z.1f}" in page.text_content(".since")
    assert page.is_visible("#glance") and "dropped" in page.text_content("#glance")
    page.get_by_role("status").filter(has_text="teaches less").wait_for()
    report = downloaded(page)
    assert "osmosis, xylem" in report and report.index("concepts dropped") < report.index("<h1")
    page.get_by_role("button", name="Start afresh").click()
    page.locator(".since").wait_for(state="detached")


def test_a_typed_text_is_its_own_original_until_much_of_it_goes(page):
    for end in range(20, len(ORIGINAL) + 20, 20):  # each step is too short to count as a paste
        page.fill("#text", ORIGINAL[:end])
    page.keyboard.press("Backspace")
    assert shown_text(page) == ORIGINAL[:-1] and page.locator(".since").count() == 0
    page.fill("#text", "Roots take in water by osmosis.")
    assert comparison(page) == ["Key concepts dropped: xylem"]


def test_a_second_file_can_be_compared_with_the_first(page):
    for name, text in (("a.txt", ORIGINAL), ("b.txt", GUTTED)):
        upload(page, name, text.encode())
        wait_for_notice(page, f"Text from {name}")
    page.get_by_role("button", name="Compare with the previous text").click()
    assert comparison(page)[0] == "Key concepts dropped: osmosis, xylem"


def test_bold_terms_and_a_glossary_are_explained(page):
    upload(page, "a.md", f"{ORIGINAL} Sugar moves in the **phloem**.".encode())
    wait_for_notice(page, "Text from a.md")
    upload(page, "terms.csv", b"Term,Meaning\nxylem,a tube that carries water", "#choose-glossary")
    page.locator(".standing", has_text="glossary").wait_for()
    names, standings = (
        page.locator(f".concepts .{n}").all_text_contents() for n in ("concept", "standing")
    )
    found = dict(zip(names, standings, strict=True))
    assert [found[name] for name in ("osmosis", "xylem", "phloem")] == [
        "assumed",
        "in the glossary",
        "introduced in bold",
    ]


def test_a_test_keeps_its_lists_and_is_checked_against_a_lesson(page):
    page.fill("#text", "Mine.")
    page.click("#job-test")
    test = "<ol><li>What carries sugar?<ol><li>xylem<li>phloem</ol><li>Ascertain what osmosis is."
    upload(page, "quiz.html", test.encode())
    wait_for_notice(page, "Text from quiz.html")
    page.fill("#test", page.input_value("#test") + " ")
    page.click("#example")
    page.get_by_role("button", name="Cancel").click()
    assert page.input_value("#taught") == ""  # the example's lesson comes only with its test
    page.fill("#taught", ORIGINAL)
    assert page.wait_for_selector(".never-taught").inner_text() == "phloem question 1"
    assert page.locator(".options li").all_text_contents() == ["xylem", "phloem"]
    assert page.locator(".item .word").all_text_contents() == ["Ascertain"]
    assert "Tested but never taught" in downloaded(page)
    page.click("#job-text")
    assert shown_text(page) == "Mine."


def test_the_word_sheet_prints_alone_with_room_for_notes(page):
    page.fill("#text", f"{ORIGINAL} It subsequently leaves.")
    page.focus("#job-text")
    page.keyboard.press("ArrowRight")
    page.locator(".sheet th", has_text="subsequently").wait_for()
    page.select_option("#level", "C1")
    page.locator(".sheet th", has_text="subsequently").wait_for(state="detached")
    assert "Word sheet for level C1" in downloaded(page)
    assert not page.is_visible("th.notes")
    page.emulate_media(media="print")
    assert (
        page.is_visible("th.notes") and page.locator("button:visible, #text:visible").count() == 0
    )


def test_a_book_is_audited_in_the_order_of_its_files_names(page):
    chapters = {
        "ch10.md": "# Water\n\n**Osmosis** is the movement of water through a membrane.",
        "ch2.md": "# Roots\n\nRoots take in water by osmosis. Without osmosis, a plant wilts.",
        "ch3.pdf": "Not one.",
    }
    page.click("#job-book")
    with page.expect_file_chooser() as chooser:
        page.click("#choose")
    files = [
        {"name": n, "mimeType": "text/plain", "buffer": t.encode()} for n, t in chapters.items()
    ]
    chooser.value.set_files(files)
    row = page.wait_for_selector(".audit .terms tbody tr").text_content()
    assert "osmosis" in row.lower() and row.index("ch2.md") < row.index("ch10.md")
    assert "ch3.pdf: This is not a PDF" in page.text_content(".audit")
    assert "ch10.md" in downloaded(page)
    page.fill("#known", "osmosis")
    page.click("#again")
    page.locator(".audit .terms").wait_for(state="detached")
