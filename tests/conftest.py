import os
from importlib.util import find_spec
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def mirror():
    """The folder that stands in for GitHub. Tests never download a corpus."""
    folder = os.environ.get("DIFFICULTY_MIRROR", "")
    if not folder or not Path(folder).is_dir():
        pytest.skip("DIFFICULTY_MIRROR does not name a folder with a copy of the corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def neural():
    if not all(map(find_spec, ["torch", "huggingface_hub", "safetensors", "tokenizers"])):
        pytest.skip("the neural extra is not installed")


@pytest.fixture(scope="session")
def stored():
    """A small file of each released format version. They are never rewritten."""
    return Path(__file__).parent / "stored"
