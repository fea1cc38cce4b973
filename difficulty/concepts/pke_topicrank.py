"""Keyphrases from the user's own copy of pke, which the thesis used. It is GPL, and not on PyPI."""

from bisect import bisect_left, bisect_right
from functools import cache
from importlib import import_module, metadata
from typing import Any

from difficulty.concepts.topicrank import Keyphrase
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.text.analysis import Analysis

_MODEL = "en_core_web_sm"
_INSTALL = (
    f"Run: pip install git+https://github.com/boudinfl/pke.git && python -m spacy download {_MODEL}"
)


def pke_topicrank(analysis: Analysis, count: int = 10) -> list[Keyphrase]:
    """pke's TopicRank with its defaults, on spaCy's tokens and tags."""
    extractor_class, pipeline = _load()
    if len(analysis.text) > pipeline.max_length:
        raise DocumentError(
            f"pke takes at most {pipeline.max_length:,} characters. Use --keyphrases topicrank."
        )
    extractor = extractor_class()
    # spaCy cannot store a lone surrogate; one character for one keeps the offsets.
    text = analysis.text.encode(errors="replace").decode()
    extractor.load_document(input=text, language="en", spacy_model=pipeline)
    extractor.candidate_selection()
    extractor.candidate_weighting()
    spans = [span for sentence in extractor.sentences for span in sentence.meta["char_offsets"]]
    keyphrases = []
    for stems, score in extractor.get_n_best(n=count, stemming=True):
        candidate = extractor.candidates[stems]
        first = candidate.offsets[0]
        last = first + len(candidate.surface_forms[0]) - 1
        if tokens := _tokens_over(analysis, spans[first][0], spans[last][1]):
            keyphrases.append(Keyphrase.at(analysis, tokens, float(score)))
    return keyphrases


@cache
def pke_fingerprint() -> str:
    """The versions behind the keyphrases. It is an error if they are not installed."""
    _load()
    return " ".join(f"{name} {_version(name)}" for name in ("pke", "spacy", "nltk", _MODEL))


@cache
def _load() -> tuple[Any, Any]:
    try:
        extractor_class = import_module("pke.unsupervised").TopicRank
        pipeline = import_module(_MODEL).load(disable=["ner", "textcat", "parser"])
    except (ImportError, OSError) as error:
        raise DifficultyError(
            f"--keyphrases pke needs pke, which is GPL, and a spaCy model ({error}). {_INSTALL}"
        ) from error
    pipeline.add_pipe("sentencizer")
    return extractor_class, pipeline


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "unpackaged"


def _tokens_over(analysis: Analysis, start: int, end: int) -> range:
    """Our tokens that overlap these characters; spaCy draws some boundaries elsewhere."""
    return range(
        bisect_right(analysis.spans, start, key=lambda span: span[1]),
        bisect_left(analysis.spans, end, key=lambda span: span[0]),
    )
