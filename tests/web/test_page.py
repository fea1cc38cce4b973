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


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.click("#choose")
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
    with page.expect_download() as download:
        page.click("#download")
    report = download.value.path().read_text("utf-8")
    assert "<script" not in report and "<img" not in report


def test_the_keyboard_reaches_everything_and_downloads_the_report(page):
    def tab_to(name):
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.id") == name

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
