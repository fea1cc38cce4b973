"""The page, and the routes that only it uses. They are internal, and may change."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader

from difficulty.api.scorer import Scorer
from difficulty.corpora import sample
from difficulty.readers.formats import SUFFIXES
from difficulty.reports.explanation_pages import explanation_html
from difficulty.reports.explanation_view import View
from difficulty.reports.style import templates
from difficulty.web import limits
from difficulty.web.questions import ExplainQuestion

_FILES = {
    "/": ("editor.html", "text/html"),
    "/page/editor.css": ("editor.css", "text/css"),
    "/page/editor.js": ("editor.js", "text/javascript"),
    "/page/icon.svg": ("icon.svg", "image/svg+xml"),
}


def example_text() -> str:
    documents = (example.document for example in sample.load().examples)
    return next(document.text for document in documents if document.id == "volcanoes/medium")


def page_routes(scorer: Scorer, has_grades: bool) -> APIRouter:
    loaders = [PackageLoader("difficulty.web", "assets"), PackageLoader("difficulty.reports")]
    router, pages = APIRouter(), templates().overlay(loader=ChoiceLoader(loaders))
    context = {
        "example": example_text(),
        "has_grades": has_grades,
        "suffixes": SUFFIXES,
        "limits": limits,
    }
    for path, (name, media_type) in _FILES.items():
        content = pages.get_template(name).render(context)
        router.add_route(path, partial(_file, content, media_type), methods=["GET"])

    @router.post("/page/result")
    def result(question: ExplainQuestion) -> HTMLResponse:
        view = View(question.explain(scorer))
        body = pages.get_template("explanation_body.html")
        return HTMLResponse(body.render(view=view, result=view.explanation, top_heading=2))

    @router.post("/page/report")
    def report(question: ExplainQuestion) -> HTMLResponse:
        return HTMLResponse(explanation_html(View(question.explain(scorer))))

    return router


async def _file(content: str, media_type: str, _request: object) -> Response:
    return Response(content, media_type=media_type)
