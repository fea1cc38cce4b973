"""The texts that a caller passes."""

from collections.abc import Iterable, Mapping
from typing import Any

from difficulty.core.document import Document

Texts = str | Iterable[str] | Mapping[Any, str]


def keyed_documents(texts: Texts) -> tuple[list[Any], list[Document]]:
    """A mapping or a pandas Series keeps its keys; other texts are numbered from 0."""
    if hasattr(texts, "columns"):
        raise TypeError("Pass the column that holds the texts, such as table['text'].")
    if isinstance(texts, str):
        texts = [texts]
    pairs = list(texts.items() if hasattr(texts, "items") else enumerate(texts))
    return [key for key, _ in pairs], [as_document(key, text) for key, text in pairs]


def as_document(key: object, text: object) -> Document:
    if isinstance(text, str):
        return Document(str(key), text)
    return Document(str(key), error=f"A text must be a str, not {type(text).__name__}.")


def listed(terms: Iterable[str]) -> list[str]:
    """A lone string is one term."""
    return [terms] if isinstance(terms, str) else list(terms)
