"""Every failure as `{"error": MESSAGE}`."""

from collections.abc import Callable, Mapping
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from difficulty.core.errors import DifficultyError


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": message}, status, headers)


async def _unusable(_: Request, error: DifficultyError) -> JSONResponse:
    return failure(422, str(error))


async def _refused(_: Request, error: HTTPException) -> JSONResponse:
    return failure(error.status_code, f"{error.detail.rstrip('.')}.", error.headers)


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own reply is a nested list, which repeats the whole text."""
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"][1:]))
    if first["type"] == "json_invalid" or not field:
        return failure(422, "Send a JSON object, with Content-Type: application/json.")
    return failure(422, f"{field}: {first['msg']}.")


HANDLERS: dict[Any, Callable[..., Any]] = {
    DifficultyError: _unusable,
    HTTPException: _refused,
    RequestValidationError: _malformed,
}
