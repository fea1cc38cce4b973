"""Auditing an uploaded book.

The body is a line of JSON and then the files' bytes, since Starlette would spool a form to disk.
"""

from typing import Annotated

from fastapi.exceptions import RequestValidationError
from natsort import natsorted, ns
from pydantic import BaseModel, Field, ValidationError

from difficulty.api.audit import audit_documents
from difficulty.api.scorer import Scorer
from difficulty.core.errors import DifficultyError
from difficulty.reports.audit_pages import AuditView
from difficulty.web import limits
from difficulty.web.jobs import Outcome, Settings
from difficulty.web.uploads import read_uploads


class _File(BaseModel):
    name: Annotated[str, Field(max_length=500)]
    size: Annotated[int, Field(ge=0)]


class _Book(Settings):
    files: Annotated[list[_File], Field(min_length=1, max_length=limits.BOOK_FILES)]


def audited(scorer: Scorer, body: bytes) -> Outcome:
    line, _, data = body.partition(b"\n")
    try:
        book = _Book.model_validate_json(line)
    except ValidationError as error:
        faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
        raise RequestValidationError(faults) from None
    files, (known, glossary) = [(file.name, file.size) for file in book.files], book.terms()
    if sum(size for _, size in files) != len(data):
        raise DifficultyError("The files did not arrive whole. Open them again.")
    documents = read_uploads(data, files, limits.BOOK_CHARACTERS)
    result = audit_documents(
        scorer,
        natsorted(documents, key=lambda document: document.id, alg=ns.PATH | ns.IGNORECASE),
        name=files[0][0] if len(files) == 1 else f"{len(files)} files",
        target_grade=book.target_grade,
        given=[*known, *glossary],
    )
    return Outcome("audit_body.html", "audit.html", {"book": AuditView(result)})
