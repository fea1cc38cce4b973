"""Asking a remote service: at a polite rate, with bounded retries, and not once it is down.

A request that keeps failing fails its document. Before the first request, and after such a
failure, a trivial one is sent. If that fails too, the fault is not a document's, and the job ends.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from difficulty.concepts.pacing import Pace
from difficulty.core.errors import DifficultyError, DocumentError
from difficulty.core.version import __version__

T = TypeVar("T")

USER_AGENT = f"difficulty/{__version__} (text difficulty research; Python)"
_PASSING_STATUSES = frozenset({400, 403, 408, 429, 500, 502, 503, 504})
_THROTTLING_STATUSES = frozenset({403, 429, 503})
_RETRY_AFTER_AT_MOST = 120
_PROBE_TIMEOUT = 10


class ServiceError(DocumentError):
    """A service gave no complete answer for one document."""


class ServiceDownError(DifficultyError):
    """A service answers nothing, or is not at the address."""


class AttemptError(Exception):
    """One request failed. It is sent at most `attempts` times, if that is below the policy's."""

    def __init__(self, reason: str, attempts: int | None = None, hold: float | None = None) -> None:
        super().__init__(reason)
        self.attempts, self.hold = attempts, hold

    @classmethod
    def of_status(cls, status: int, retry_after: str | None = None) -> "AttemptError":
        asked = float(retry_after) if retry_after and retry_after.isdecimal() else 0
        return cls(
            f"HTTP {status}",
            attempts=None if status in _PASSING_STATUSES and asked <= _RETRY_AFTER_AT_MOST else 1,
            hold=asked if status in _THROTTLING_STATUSES else None,
        )

    @classmethod
    def of_network(cls, error: BaseException) -> "AttemptError":
        """Named by the innermost cause, since the HTTP libraries wrap it in many layers."""
        while cause := error.__cause__ or error.__context__:
            error = cause
        if isinstance(error, TimeoutError):
            return cls("no reply in time", attempts=2)
        return cls(getattr(error, "strerror", None) or str(error) or type(error).__name__)


@dataclass(frozen=True)
class Policy:
    """In seconds. A failed request is sent again after each of `pauses`."""

    interval: float
    timeout: float
    pauses: tuple[float, ...] = (1, 3, 9)


@dataclass(frozen=True)
class Address:
    """`option` is how a user sets `url`."""

    name: str
    url: str
    option: str


class Service:
    """A request is a function of a time-out, which raises `AttemptError` if it fails."""

    def __init__(self, address: Address, policy: Policy, folder: Path) -> None:
        self.url = address.url
        self._address, self._policy = address, policy
        self._pace = Pace(folder / "pace.sqlite", address.url, policy.interval)
        self._is_up: bool | None = None

    def ask(self, request: Callable[[float], T], probe: Callable[[float], object]) -> T:
        if not self._is_up:
            self._require_up(probe)
        try:
            return self._retried(request, self._policy.timeout, self._policy.pauses)
        except AttemptError as error:
            raise self.failure(str(error)) from error

    def failure(self, reason: str) -> ServiceError:
        self._is_up = False
        return ServiceError(
            f"{self._address.name} at {self.url} failed: {reason}. Run again to retry this text."
        )

    def _require_up(self, probe: Callable[[float], object]) -> None:
        # A service that has never answered gets less patience than one that has stumbled.
        pauses = self._policy.pauses[: 2 if self._is_up is None else None]
        try:
            self._retried(probe, min(self._policy.timeout, _PROBE_TIMEOUT), pauses)
        except AttemptError as error:
            raise ServiceDownError(
                f"{self._address.name} at {self.url} cannot be used: {error}. Check "
                f"{self._address.option}, or run again later; its answers so far are kept."
            ) from error
        self._is_up = True

    def _retried(
        self, request: Callable[[float], T], timeout: float, pauses: tuple[float, ...]
    ) -> T:
        attempt = 0
        while True:
            self._pace.take_turn()
            try:
                return request(timeout)
            except AttemptError as error:
                attempt += 1
                if attempt > len(pauses) or attempt >= (error.attempts or attempt + 1):
                    raise
                if error.hold is None:
                    time.sleep(pauses[attempt - 1])
                else:
                    self._pace.hold(max(error.hold, pauses[attempt - 1]))


def read_within(read: Callable[[int], bytes], seconds: float) -> bytes:
    """The whole body. A socket's time-out alone would let a trickle go on for ever."""
    deadline, body = time.monotonic() + seconds, bytearray()
    while part := read(1 << 16):
        body += part
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)
