"""What every request passes through: who may ask, how much, and the headers of the reply."""

import logging
import traceback
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from difficulty.web import limits
from difficulty.web.failures import failure

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """Whether a Host header names this computer.

    >>> is_loopback("[::1]:8000"), is_loopback("localhost"), is_loopback("localhost.example")
    (True, True, False)
    """
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True)
class Guard:
    """ASGI middleware. `body_limits` names the paths that take more than `limits.JSON_BYTES`."""

    app: ASGIApp
    local_only: bool
    body_limits: Mapping[str, int]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        send = _with_headers(send)
        if reason := self._refusal(scope):
            return await failure(403, reason)(scope, receive, send)
        limit = self.body_limits.get(scope["path"], limits.JSON_BYTES)
        try:
            with suppress(ClientDisconnect):
                await self.app(scope, _limited(receive, Headers(scope=scope), limit), send)
        except Exception as error:
            _log_without_text(error)
            await failure(500, "The server failed on this request.")(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        # A web site can point its own name at 127.0.0.1, but cannot hide that name.
        if self.local_only and not is_loopback(headers.get("host", "")):
            return "This server answers only as localhost or 127.0.0.1."
        if scope["method"] == "POST" and headers.get("sec-fetch-site") == "cross-site":
            return "This server takes no requests from the pages of other sites."
        return None


def _with_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await send(message)

    return sending


def _limited(receive: Receive, headers: Headers, limit: int) -> Receive:
    """Counts what arrives, since a chunked body declares no length."""
    declared, received = int(headers.get("content-length", 0)), 0

    def check(size: int) -> None:
        if size > limit:
            raise HTTPException(413, f"It has more than {limit:,} bytes. Send a smaller part.")

    async def receiving() -> Message:
        nonlocal received
        check(declared)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return receiving


def _log_without_text(error: Exception) -> None:
    """An exception's message may quote the user's text; its type and place cannot."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("A request failed with %s:\n%s", type(error).__name__, place)
