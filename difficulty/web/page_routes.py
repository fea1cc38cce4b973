"""The page, and the routes that only it uses. They are internal, and may change."""

from contextvars import Context
from functools import cache, partial
from pathlib import PurePath
from typing import Any, Literal

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import ChoiceLoader, Environment, PackageLoader

from difficulty.api.scorer import Scorer
from difficulty.core.inert import for_terminal
from difficulty.core.results import CEFR_LEVELS
from difficulty.corpora import sample
from difficulty.readers.formats import SUFFIXES
from difficulty.reports.style import templates
from difficulty.review.items import as_typed
from difficulty.web import limits
from difficulty.web.books import audited
from difficulty.web.jobs import Job, Outcome
from difficulty.web.uploads import read_upload

OPEN, AUDIT = "/page/open", "/page/audit"
_SCRIPTS = ("editor", "book", "files", "original", "parts", "result", "server")
_FILES = {
    "/": ("editor.html", "text/html"),
    "/page/editor.css": ("editor.css", "text/css"),
    "/page/icon.svg": ("icon.svg", "image/svg+xml"),
    **{f"/page/{name}.js": (f"{name}.js", "text/javascript") for name in _SCRIPTS},
}


def example_text() -> str:
    documents = (example.document for example in sample.load().examples)
    return next(document.text for document in documents if document.id == "volcanoes/medium")


@cache
def page_templates() -> Environment:
    loaders = [PackageLoader("difficulty.web", "assets"), PackageLoader("difficulty.reports")]
    return templates().overlay(loader=ChoiceLoader(loaders))


def file_routes(has_grades: bool) -> APIRouter:
    router, pages = APIRouter(), page_templates()
    context = {
        "example": example_text(),
        "example_test": pages.get_template("example_test.txt").render(),
        "has_grades": has_grades,
        "levels": CEFR_LEVELS,
        "suffixes": SUFFIXES,
        "limits": limits,
    }
    for path, (name, media_type) in _FILES.items():
        content = pages.get_template(name).render(context)
        router.add_route(path, partial(_file, content, media_type), methods=["GET"])
    return router


def job_routes(scorer: Scorer, readers: CapacityLimiter) -> APIRouter:
    router, auditors = APIRouter(), CapacityLimiter(1)

    @router.post("/page/result")
    def result(job: Job) -> HTMLResponse:
        return HTMLResponse(_body(job.outcome(scorer)))

    @router.post("/page/report")
    def report(job: Job) -> HTMLResponse:
        return HTMLResponse(_report(job.outcome(scorer)))

    @router.post(OPEN)
    async def open_file(
        name: str, field: Literal["text", "test", "glossary", "taught"], request: Request
    ) -> JSONResponse:
        data = await request.body()
        return JSONResponse(await to_thread.run_sync(_opened, data, name, field, limiter=readers))

    @router.post(AUDIT)
    async def audit(request: Request) -> JSONResponse:
        body = await request.body()
        return JSONResponse(await to_thread.run_sync(_audit, scorer, body, limiter=auditors))

    return router


def _body(outcome: Outcome) -> str:
    return page_templates().get_template(outcome.body).render(outcome.context, top_heading=2)


def _report(outcome: Outcome) -> str:
    return for_terminal(page_templates().get_template(outcome.report).render(outcome.context))


def _audit(scorer: Scorer, body: bytes) -> dict[str, str]:
    """The report comes with the result, since a book takes too long to audit twice."""
    outcome = Context().run(audited, scorer, body)  # with no progress bar in the server's log
    return {"html": _body(outcome), "report": _report(outcome)}


def _opened(data: bytes, name: str, field: str) -> dict[str, Any]:
    """What goes into a field. A test keeps its numbers, and a list of terms may be a table."""
    is_table = field in ("glossary", "taught") and PurePath(name).suffix.lower() in (".csv", ".tsv")
    document = read_upload(data, "terms.txt" if is_table else name)
    bold = dict.fromkeys(document.text[start:end] for start, end in document.bold)
    return {
        "text": as_typed(document) if field == "test" else document.text,
        "bold": [term for term in bold if len(term) <= limits.TERM_CHARACTERS][: limits.BOLD_TERMS],
    }


async def _file(content: str, media_type: str, _request: object) -> Response:
    return Response(content, media_type=media_type)
