"""The routes, the guard and the error replies as one application."""

from anyio import CapacityLimiter
from fastapi import FastAPI

from difficulty.api.scorer import Scorer
from difficulty.web import limits
from difficulty.web.api_routes import EXTRACT, api_routes
from difficulty.web.failures import HANDLERS
from difficulty.web.guard import Guard
from difficulty.web.page_routes import AUDIT, OPEN, example_text, file_routes, job_routes


def create_app(scorer: Scorer, *, local_only: bool = True) -> FastAPI:
    # This also loads the model's tables, for which the first visitor would otherwise wait.
    has_grades = scorer.explain(example_text()).grade is not None
    app = FastAPI(
        openapi_url=None,  # and so no Swagger page, which would load its scripts from a CDN
        exception_handlers=HANDLERS,
        # A variable in the environment could otherwise export file names and error messages.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    readers = CapacityLimiter(limits.READERS_AT_ONCE)
    app.include_router(api_routes(scorer, readers))
    app.include_router(file_routes(has_grades))
    app.include_router(job_routes(scorer, readers))
    body_limits = dict.fromkeys((EXTRACT, OPEN, AUDIT), limits.FILE_BYTES)
    app.add_middleware(Guard, local_only=local_only, body_limits=body_limits)
    return app
