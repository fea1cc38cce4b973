import socket
import subprocess

import pytest
from page_driver import SERVE

from difficulty.cli import serve
from difficulty.core.errors import MissingExtraError


def test_the_default_address_is_loopback(address):
    assert address.startswith("http://127.0.0.1:")


def test_a_busy_port_gets_a_clear_message(web):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        run = subprocess.run([*SERVE, "--port", port], capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert run.stderr.startswith(f"Error: Port {port} is in use")


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    with pytest.raises(MissingExtraError, match=r"\.\[web\]"):
        serve.serve()
