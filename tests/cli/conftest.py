import io
import sys
from types import SimpleNamespace

import pytest

from difficulty import cli, run
from difficulty.cli.console import launch


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Run `difficulty ...`, or `python -m difficulty.run ...` if the first word is `run`."""
    monkeypatch.chdir(tmp_path)

    def call(*words, stdin=b""):
        app, words = (run.app, words[1:]) if words[0] == "run" else (cli.app, words)
        monkeypatch.setattr(sys, "argv", ["difficulty", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stopped:
            launch(app, "difficulty")
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out, err=err)

    return call
