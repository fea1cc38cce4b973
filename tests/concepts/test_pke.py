"""`--keyphrases pke`, with a stand-in for the few parts of pke's interface that are used."""

import re
import sys
from types import SimpleNamespace

import pytest

import difficulty
from difficulty.concepts import pke_topicrank
from difficulty.concepts.backends import ConceptSource
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.text.analysis import analyse

TEXT = "🧬 Go now.  The forest's cold water is there."


class FixedRank:
    """Splits at white space, as our tokeniser does not, and always picks the same two phrases."""

    def load_document(self, input, language, spacy_model):
        spans = [match.span() for match in re.finditer(r"\S+", input)]
        self.sentences = [SimpleNamespace(meta={"char_offsets": s}) for s in (spans[:3], spans[3:])]

    def candidate_selection(self):
        self.candidates = {
            "cold water": SimpleNamespace(offsets=[5], surface_forms=[["cold", "water"]]),
            "forest": SimpleNamespace(offsets=[4], surface_forms=[["forest's"]]),
        }

    def candidate_weighting(self):
        self.best = [("cold water", 0.7), ("forest", 0.3)]

    def get_n_best(self, n, stemming):
        return self.best[:n]


@pytest.fixture
def modules(monkeypatch):
    pipeline = SimpleNamespace(max_length=100, add_pipe=lambda name: None)
    monkeypatch.setitem(sys.modules, "pke.unsupervised", SimpleNamespace(TopicRank=FixedRank))
    monkeypatch.setitem(sys.modules, "en_core_web_sm", SimpleNamespace(load=lambda **_: pipeline))
    yield
    pke_topicrank._load.cache_clear()
    pke_topicrank.pke_fingerprint.cache_clear()


def test_its_phrases_are_placed_on_our_tokens(modules):
    found = ConceptSource(keyphrases="pke").open().keyphrases(analyse(TEXT))
    assert [(TEXT[k.start : k.end], k.tokens, k.score) for k in found] == [
        ("cold water", range(7, 9), 0.7),
        ("forest's", range(5, 7), 0.3),
    ]


def test_its_features_are_cached_apart(modules):
    own = difficulty.extract_features([TEXT])
    assert difficulty.extract_features([TEXT], keyphrases="pke").offset[0] == 0.7 != own.offset[0]


def test_an_overlong_text_fails_alone(modules):
    with pytest.raises(DocumentError, match="at most 100 characters"):
        pke_topicrank.pke_topicrank(analyse(TEXT * 3))


@pytest.mark.parametrize("missing", ["pke.unsupervised", "en_core_web_sm"])
def test_without_it_the_command_says_how_to_install_it(
    modules, monkeypatch, command, tmp_path, missing
):
    monkeypatch.setitem(sys.modules, missing, None)
    (path := tmp_path / "text.txt").write_text("Plants need light.")
    status, output, messages = command("features", path, "--keyphrases", "pke")
    assert (status, output) == (2, "")
    assert "pip install git+https://github.com/boudinfl/pke.git" in messages


def test_another_extractor_is_refused():
    with pytest.raises(DifficultyError, match="Give topicrank or pke"):
        ConceptSource(keyphrases="yake")
