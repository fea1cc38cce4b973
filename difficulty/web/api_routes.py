"""The public JSON API. Every route here is a promise, and is documented in docs/page.md."""

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from difficulty.api.scorer import Scorer
from difficulty.web.failures import failure
from difficulty.web.questions import ExplainQuestion, ScoreQuestion
from difficulty.web.uploads import extract_text

EXTRACT = "/api/extract"


def api_routes(scorer: Scorer, readers: CapacityLimiter) -> APIRouter:
    """FastAPI runs a plain function in a thread, so a long text does not hold up the server."""
    router = APIRouter()

    @router.post("/api/score")
    def score(question: ScoreQuestion) -> JSONResponse:
        return JSONResponse(question.score(scorer).to_dict())

    @router.post("/api/explain")
    def explain(question: ExplainQuestion) -> JSONResponse:
        return JSONResponse(question.explain(scorer).to_dict())

    # The file is the whole body: Starlette would spool a multipart form to a temporary file.
    @router.post(EXTRACT)
    async def extract(name: str, request: Request) -> JSONResponse:
        if request.headers.get("content-type", "").startswith("multipart/"):
            return failure(415, "Send the file itself as the body, not inside a form.")
        text = await to_thread.run_sync(extract_text, await request.body(), name, limiter=readers)
        return JSONResponse({"id": name, "text": text})

    return router
