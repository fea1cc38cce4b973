"""The findings that an editor has accepted, kept in a file beside the book.

A finding is known by its kind, its term and the last two headings over it, less their numbers. So
it stays accepted when lines move, files are renamed or chapters are renumbered.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from difficulty.core.atomic import replacing
from difficulty.core.container import Format
from difficulty.core.errors import DifficultyError
from difficulty.explanation.terms import Key, typed_key
from difficulty.review.audit_results import VERSION, Finding
from difficulty.review.headings import without_number
from difficulty.review.outline import SEPARATOR

FORMAT = Format("audit baseline", VERSION)
Identity = tuple[str, Key, tuple[Key, ...]]


@dataclass(frozen=True)
class Baseline:
    accepted: frozenset[Identity] = frozenset()

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        """A file that `write_baseline` wrote, or an audit's whole JSON output."""
        if not path.is_file():
            raise DifficultyError(
                f"There is no baseline file {path}. Check the name, or write one with "
                "--update-baseline."
            )
        try:
            stored = json.loads(path.read_bytes())
            FORMAT.check(path, stored.get("kind", FORMAT.kind), stored["version"])
            found = [_identity(f["kind"], f["term"], f["used_in"]) for f in stored["findings"]]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise DifficultyError(
                f"{path} is not an audit baseline, or is damaged. Restore it, or name another file."
            ) from error
        return cls(frozenset(found))

    def marked(self, findings: Sequence[Finding]) -> list[Finding]:
        return [
            replace(f, new=_identity(f.kind, f.term, f.used_in) not in self.accepted)
            for f in findings
        ]

    def gone(self, findings: Sequence[Finding]) -> int:
        """How many accepted findings are no longer found."""
        return len(self.accepted - {_identity(f.kind, f.term, f.used_in) for f in findings})


def write_baseline(path: Path, findings: Sequence[Finding]) -> None:
    """A finding to a line, sorted, so that a change shows well in version control."""
    lines = sorted(
        json.dumps({"kind": f.kind, "term": f.term, "used_in": f.used_in}) for f in findings
    )
    head = json.dumps({"kind": FORMAT.kind, "version": FORMAT.version})[:-1]
    with replacing(path) as scratch:
        scratch.write_text(f'{head}, "findings": [\n' + ",\n".join(lines) + "\n]}\n", "utf-8")


def _identity(kind: str, term: str | None, section: str | None) -> Identity:
    titles = (section or "").split(SEPARATOR)[-2:]
    return kind, typed_key(term or ""), tuple(typed_key(without_number(t)) for t in titles)
