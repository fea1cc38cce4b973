import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from difficulty.core.downloads import PinnedFile
from difficulty.core.errors import DifficultyError

FILE = PinnedFile("owner/repo", "abc", "India's rich #1.csv", hashlib.sha256(b"text").hexdigest())


@pytest.fixture(params=["folder", "server"])
def source(request, tmp_path, monkeypatch):
    """The file at its origin."""
    path = tmp_path / "mirror/owner/repo/abc" / FILE.path
    path.parent.mkdir(parents=True)
    path.write_bytes(b"text")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        origins = {
            "folder": tmp_path / "mirror",
            "server": f"http://127.0.0.1:{server.server_port}",
        }
        monkeypatch.setenv("DIFFICULTY_MIRROR", str(origins[request.param]))
        monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path / "home"))
        yield path
        server.shutdown()


def test_a_file_arrives_once(source):
    fetched = FILE.fetch()
    assert fetched.read_bytes() == b"text"
    if fetched != source:
        source.unlink()
    assert FILE.fetch() == fetched


def test_a_changed_file_is_refused(source):
    source.write_bytes(b"test")
    with pytest.raises(DifficultyError, match="checksum"):
        FILE.fetch()


def test_a_missing_file_says_what_to_do(source):
    source.unlink()
    with pytest.raises(DifficultyError, match="DIFFICULTY_MIRROR"):
        FILE.fetch()
