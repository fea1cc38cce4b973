"""Auditing a book."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from statistics import median

from difficulty.api.scorer import Scorer, score_batch
from difficulty.api.texts import listed
from difficulty.core.document import Document
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.core.progress import track
from difficulty.core.results import Score
from difficulty.readers.books import read_book
from difficulty.review.audit_results import Audit, Place, Section
from difficulty.review.baseline import Baseline
from difficulty.review.early_uses import early_uses
from difficulty.review.hard_sections import compared, section_findings
from difficulty.review.outline import Part, outline


def audit(
    book: str | PathLike[str],
    *,
    target_grade: float | None = None,
    baseline: str | PathLike[str] | None = None,
    known: Iterable[str] = (),
    glossary: Iterable[str] = (),
    scorer: Scorer | None = None,
) -> Audit:
    """Check the book at this path: a file, or a folder of files in reading order.

    `baseline` is a file of accepted findings. Terms in `known` or `glossary` are never findings.
    """
    accepted = Baseline() if baseline is None else Baseline.read(Path(baseline).expanduser())
    return audit_documents(
        scorer or Scorer.load(),
        read_book(str(book)),
        name=str(book),
        target_grade=target_grade,
        baseline=accepted,
        given=[*listed(known), *listed(glossary)],
    )


def audit_documents(
    scorer: Scorer,
    documents: Sequence[Document],
    *,
    name: str | None = None,
    target_grade: float | None = None,
    baseline: Baseline | None = None,
    given: Iterable[str] = (),
) -> Audit:
    """Like `audit`, for files that have been read. Raises `DocumentError` if none has words."""
    scale, baseline = scorer._model.scale, baseline or Baseline()
    if target_grade is not None and scale.kind != "grades":
        raise DifficultyError("A target grade needs a model that answers in grades.")
    errors = [f"{document.id}: {document.error}" for document in documents if document.error]
    parts = outline(documents)
    prose = [part for part in parts if not part.is_apparatus] or parts
    scored = [
        (part, score_batch(scorer, [part.document])[0]) for part in track(prose, "Scoring sections")
    ]
    sections = [_section(part, score) for part, score in scored if not score.error]
    if not sections:
        raise DocumentError(" ".join(errors) or "The book has no words outside its headings.")
    sections = compared(sections, scale.harder, target_grade)
    findings = [*section_findings(sections, target_grade), *early_uses(parts, given)]
    judged = [section for section in sections if section.judged]
    return Audit(
        id=name,
        score=median(section.score for section in judged or sections),
        words=sum(section.words for section in sections),
        target_grade=target_grade,
        higher_is_harder=scale.harder > 0,
        model=scorer.model,
        sections=sections,
        findings=baseline.marked(findings),
        skipped=[part.name for part in parts if part.is_apparatus and prose is not parts],
        warnings=_warnings(sections, baseline.gone(findings)),
        errors=errors,
    )


def _section(part: Part, score: Score) -> Section:
    numbers = ("words", "score", "low", "high", "grade", "language", "knowledge")
    return Section(
        name=part.name,
        title=part.path[-1].title,
        chapter=part.path[0].title,
        place=Place(part.document.id, part.document.blocks[0].source),
        judged=not score.warnings,
        **{number: getattr(score, number) for number in numbers},
    )


def _warnings(sections: Sequence[Section], gone: int) -> list[str]:
    unjudged = sum(not section.judged for section in sections)
    found = {
        "No headings divide this book, so there is nothing to compare.": len(sections) == 1,
        "Most sections are too short to judge, or are not English prose.": 2 * unjudged
        > len(sections),
        f"The baseline accepts findings that are gone ({gone}). Update it to drop them.": gone,
    }
    return [warning for warning, applies in found.items() if applies]
