"""A real `difficulty serve` and a real Chromium, for the page's benchmark and its tests."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

SERVE = [sys.executable, "-m", "difficulty", "serve"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def serving() -> Iterator[str]:
    """The address of a server on a free port."""
    with subprocess.Popen([*SERVE, "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            if not (address := re.search(r"http://\S+", line)):
                raise RuntimeError(f"The server did not start: {line}")
            yield address[0]
        finally:
            server.terminate()
            sys.stderr.write(server.stderr.read())


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        with playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
            yield browser
