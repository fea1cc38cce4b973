import pytest

from difficulty.concepts.backends import ConceptSource
from difficulty.features.evidence import Evidence
from difficulty.text.analysis import analyse


@pytest.fixture
def evidence():
    return lambda text, kb="wordnet": Evidence(analyse(text), ConceptSource(str(kb)))
