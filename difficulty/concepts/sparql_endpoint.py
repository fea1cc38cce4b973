"""All the rows of a SPARQL query, or an error: never a part of them."""

import json
import math
from collections.abc import Sequence
from email.message import Message
from functools import partial
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import parse_qsl

from SPARQLWrapper import JSON, POST, SPARQLWrapper
from SPARQLWrapper.SPARQLExceptions import (
    EndPointInternalError,
    EndPointNotFound,
    QueryBadFormed,
    Unauthorized,
    URITooLong,
)

from difficulty.concepts.service import USER_AGENT, AttemptError, Service, read_within
from difficulty.concepts.vocabulary import LINK

Row = tuple[str, ...]

_PAGE_ROWS = 10_000
_STATUSES: dict[type[Exception], int] = {
    QueryBadFormed: 400,
    Unauthorized: 401,
    EndPointNotFound: 404,
    URITooLong: 414,
    EndPointInternalError: 500,
}


class _Page(NamedTuple):
    rows: list[Row]
    capped: bool


class SparqlEndpoint:
    def __init__(self, service: Service) -> None:
        self.url = service.url
        self.failure = service.failure
        self._service = service
        self._largest_page = 0

    def select(self, columns: Sequence[str], pattern: str) -> list[Row]:
        """The distinct values of these variables, with "" for one that is unbound."""
        variables = " ".join(f"?{column}" for column in columns)
        # Virtuoso refuses to page far into a sorted result, unless the sort is in a subquery.
        ordered = f"SELECT DISTINCT {variables} WHERE {{ {pattern} }} ORDER BY {variables}"
        rows: list[Row] = []
        while True:
            query = (
                f"SELECT {variables} WHERE {{ {{ {ordered} }} }} "
                f"LIMIT {_PAGE_ROWS} OFFSET {len(rows)}"
            )
            page = self._service.ask(partial(self._request, query, columns), self._probe)
            if not set(page.rows).isdisjoint(rows):
                raise self.failure("its pages overlap, so rows may be missing")
            rows += page.rows
            if self._is_last(page):
                return rows

    def _probe(self, timeout: float) -> None:
        # An endpoint that is not loaded yet would fill the cache with "no such entity".
        if not self._request(f"SELECT ?s WHERE {{ ?s <{LINK}> ?o }} LIMIT 1", ["s"], timeout).rows:
            raise AttemptError("it holds no wikiPageWikiLink triples", attempts=1)

    def _is_last(self, page: _Page) -> bool:
        """Not every server says when it cut a page, but one that sent more before has not."""
        is_short = len(page.rows) < self._largest_page and not page.capped
        self._largest_page = max(self._largest_page, len(page.rows))
        return is_short or not page.rows

    def _request(self, query: str, columns: Sequence[str], timeout: float) -> _Page:
        status, headers, body = self._post(query, timeout)
        if status == 206 or "X-SQL-State" in headers or "X-SPARQL-Anytime" in headers:
            raise AttemptError("it ran out of time and sent a part of the answer", attempts=2)
        try:
            found = json.loads(body)["results"]["bindings"]
            rows = [tuple(row[c]["value"] if c in row else "" for c in columns) for row in found]
        except (ValueError, KeyError, TypeError) as error:
            raise AttemptError("the reply is not a SPARQL result in JSON") from error
        return _Page(rows, "X-SPARQL-MaxRows" in headers)

    def _post(self, query: str, timeout: float) -> tuple[int, Message, bytes]:
        address, _, parameters = self.url.partition("?")
        client = SPARQLWrapper(address, returnFormat=JSON, agent=USER_AGENT)
        for name, value in parse_qsl(parameters):
            client.addParameter(name, value)
        client.setMethod(POST)
        client.setTimeout(math.ceil(timeout))
        client.setQuery(query)
        try:
            with client.query().response as reply:
                return reply.status, reply.headers, read_within(reply.read1, timeout)
        except HTTPError as error:
            error.close()
            raise AttemptError.of_status(error.code, error.headers["Retry-After"]) from error
        except tuple(_STATUSES) as error:
            raise _refusal(error) from error
        except (OSError, HTTPException) as error:
            raise AttemptError.of_network(error) from error


def _refusal(error: Exception) -> AttemptError:
    """Virtuoso explains itself in the body. Only a fault of its own can pass with a retry."""
    status = _STATUSES[type(error)]
    _, _, explanation = str(error).partition("Virtuoso ")
    reason = explanation.split("\\n")[0][:200]
    may_pass = status == 500 and "SR353" not in reason
    return AttemptError(f"HTTP {status} {reason}".strip(), attempts=None if may_pass else 1)
