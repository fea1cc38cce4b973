"""Comparing two versions of a text."""

from collections.abc import Iterable

from difficulty.api.scorer import Scorer, explain_document
from difficulty.api.texts import as_document, listed
from difficulty.core.document import Document
from difficulty.core.errors import DocumentError
from difficulty.review.comparison import Comparison, Version, compare_versions


def compare(
    before: str,
    after: str,
    *,
    known: Iterable[str] = (),
    glossary: Iterable[str] = (),
    scorer: Scorer | None = None,
) -> Comparison:
    """How a rewrite changed the difficulty, and which concepts it dropped or left unexplained.

    >>> compare("Roots take in water by osmosis.", "Roots take in water.").dropped
    ['osmosis']
    """
    documents = as_document("before", before), as_document("after", after)
    return compare_documents(scorer or Scorer.load(), *documents, known=known, glossary=glossary)


def compare_documents(
    scorer: Scorer,
    before: Document,
    after: Document,
    *,
    known: Iterable[str] = (),
    glossary: Iterable[str] = (),
) -> Comparison:
    """Like `compare`, with the documents' ids and bold terms. An error names its document."""
    known, glossary = listed(known), listed(glossary)

    def version(document: Document) -> Version:
        try:
            explanation = explain_document(scorer, document, known=known, glossary=glossary)
        except DocumentError as error:
            raise DocumentError(f"{document.id}: {error}") from error
        return Version(explanation, document.bold, known, glossary)

    return compare_versions(version(before), version(after))
