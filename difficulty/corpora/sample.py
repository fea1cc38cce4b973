"""The model-written texts that ship in the package, so that a first run needs no download."""

import tomllib

from difficulty.core.document import Document
from difficulty.core.locations import SHIPPED
from difficulty.corpora.corpus import Corpus, Example

LEVELS = ("hard", "medium", "easy")
NOTE = "The sample texts are model-written. They show how a run works; their scores mean nothing."


def load() -> Corpus:
    topics = tomllib.loads((SHIPPED / "sample.toml").read_text("utf-8"))
    examples = [
        Example(Document(f"{topic}/{level}", texts[level].strip()), topic, label)
        for topic, texts in topics.items()
        for label, level in enumerate(LEVELS)
    ]
    return Corpus("sample", LEVELS, examples, NOTE)
