"""The time from an edit of a 1,000-word text to the updated page, debounce and painting included.

    python benchmarks/page_latency.py [--edits N] [--screenshot docs/page.png] [--narrow FILE]

Each edit is also compared with the original. The server's share is given apart, as CPU time.
It needs the `web` and `test` extras, and Chromium on PATH. The text is model-written.
"""

import argparse
import io
import re
import time
from pathlib import Path
from statistics import median

from page_driver import chromium, serving
from PIL import Image

from difficulty.api.scorer import Scorer
from difficulty.corpora import sample
from difficulty.web.jobs import Job
from difficulty.web.page_routes import page_templates

WORDS = 1000
SETTLED = "#result[aria-busy=false] .headline"
# The clock is the browser's own. A timer set in an animation frame fires once that is painted.
STOPWATCH = """() => {
  window.elapsed = new Promise((resolve) => {
    document.addEventListener("keydown", (key) => {
      new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - key.timeStamp)));
      }).observe(document.getElementById("result"), { childList: true });
    }, { once: true });
  });
}"""


def long_text() -> str:
    documents = [example.document for example in sample.load().examples]
    text = "\n\n".join(document.text for document in documents if document.id.endswith("/medium"))
    return text[: list(re.finditer(r"\S+", text))[WORDS - 1].end()]


def time_edits(page, count: int) -> list[float]:
    page.fill("#text", long_text())
    page.wait_for_selector(SETTLED)
    page.keyboard.type(" So")  # a space alone would not be compared
    page.wait_for_selector("#result[aria-busy=false] .since")
    times = []
    for key in (" and then some more" * count)[:count]:
        page.evaluate(STOPWATCH)
        page.keyboard.press(key)
        times.append(page.evaluate("() => window.elapsed"))
    return times


def server_seconds(count: int) -> list[float]:
    scorer, pages, text, times = Scorer.load(), page_templates(), long_text(), []
    for edit in range(count + 1):
        start = time.process_time()
        outcome = Job(text=f"{text} {edit}", original=text).outcome(scorer)
        pages.get_template(outcome.body).render(outcome.context)
        times.append(time.process_time() - start)
    return times[1:]  # the first loads the tables


def save_screenshot(page, path: Path, *, full_page: bool = False) -> None:
    page.select_option("#target", "7")
    page.click("#example")
    page.wait_for_selector(SETTLED)
    text = page.input_value("#text").replace("Magma that is rich in silica", "Some magma")
    page.fill("#text", text.replace("magma", "hot rock").replace("molten rock", "basalt"))
    page.wait_for_selector("#result[aria-busy=false] .since")
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot(full_page=full_page))).convert("RGB")
    # With 256 colours the file is under half the size.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--edits", type=int, default=30, help="0 only takes the screenshots")
    parser.add_argument("--screenshot", type=Path, help="save the page on a wide screen")
    parser.add_argument("--narrow", type=Path, help="save the whole page on a phone's screen")
    arguments = parser.parse_args()
    with serving() as address, chromium() as browser:

        def opened(width: int = 1360, height: int = 900):
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(address)
            return page

        if arguments.edits:
            times = time_edits(opened(), arguments.edits)
            print(
                f"{len(times)} edits of {WORDS:,} words: median {median(times):.0f} ms, "
                f"fastest {min(times):.0f} ms, slowest {max(times):.0f} ms"
            )
            print(
                f"The server's CPU: median {1000 * median(server_seconds(arguments.edits)):.0f} ms"
            )
        if arguments.screenshot:
            save_screenshot(opened(), arguments.screenshot)
        if arguments.narrow:
            save_screenshot(opened(375, 740), arguments.narrow, full_page=True)


if __name__ == "__main__":
    main()
