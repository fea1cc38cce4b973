import io
from importlib.util import find_spec

import docx
import pytest
import requests
from page_driver import serving

from difficulty.corpora import sample


@pytest.fixture(scope="session")
def web():
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        pytest.skip("the web extra is not installed")


@pytest.fixture(scope="package")
def address(web):
    with serving() as address:
        yield address


@pytest.fixture(scope="session")
def send():
    """An HTTP request on a connection of its own, which no proxy in the environment sees."""

    def call(url, method="POST", **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, url, timeout=60, **options)

    return call


@pytest.fixture(scope="session")
def texts():
    return {example.document.id: example.document.text for example in sample.load().examples}


@pytest.fixture(scope="session")
def word_file():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Glaciers")
    document.add_paragraph("A glacier is a slow river of ice.")
    document.save(file)
    return file.getvalue()
