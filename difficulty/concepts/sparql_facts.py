"""Facts about named pages from a SPARQL endpoint, asked for in batches and cached one by one.

A name enters a query only through `iri_of`, so it cannot change the query's meaning.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from difficulty.concepts import vocabulary
from difficulty.concepts.redirects import MAX_HOPS
from difficulty.concepts.reply_cache import ReplyCache
from difficulty.concepts.sparql_endpoint import Row, SparqlEndpoint
from difficulty.concepts.vocabulary import (
    CATEGORY,
    LINK,
    REDIRECT,
    RESOURCE,
    article_name,
    category_name,
    iri_of,
)

# Links come in hundreds a page, and the server sorts them again for each page of rows.
_LINKS_BATCH = 40
_COUNTS_BATCH = 10
_BATCH = 400
_IN_ENGLISH = 'FILTER (isLiteral(?o) && LCASE(LANG(?o)) IN ("", "en"))'


class SparqlFacts:
    def __init__(self, endpoint: SparqlEndpoint, cache: ReplyCache) -> None:
        self._endpoint, self._cache = endpoint, cache

    def redirects(self, names: Iterable[str]) -> dict[str, list[str]]:
        return self._objects("redirects", names, REDIRECT, article_name)

    def subjects(self, names: Iterable[str]) -> dict[str, list[str]]:
        return self._objects("subjects", names, vocabulary.SUBJECT, category_name)

    def parents(self, categories: Iterable[str]) -> dict[str, list[str]]:
        return self._objects("parents", categories, vocabulary.BROADER, category_name, CATEGORY)

    def labels(self, categories: Iterable[str]) -> dict[str, str]:
        return self._texts("label", categories, vocabulary.LABEL, CATEGORY)

    def abstracts(self, names: Iterable[str]) -> dict[str, str]:
        """The long abstract, else the short one, else ""."""
        long = self._texts("abstract", names, vocabulary.ABSTRACT)
        lacking = [name for name, text in long.items() if not text]
        return long | self._texts("short abstract", lacking, vocabulary.SHORT_ABSTRACT)

    def links(self, names: Iterable[str]) -> dict[str, dict[str, list[str]]]:
        """The articles that each page links to, each with the articles that it redirects to."""

        def targets(rows: list[Row]) -> dict[str, list[str]]:
            found: dict[str, list[str]] = {}
            for target, redirect in rows:
                if name := article_name(target):
                    found.setdefault(name, []).extend(filter(None, [article_name(redirect)]))
            return found

        pattern = f"?s <{LINK}> ?o OPTIONAL {{ ?o <{REDIRECT}> ?r }}"
        return self._answers(
            "links",
            names,
            lambda values: (["o", "r"], f"{values} {pattern}"),
            targets,
            _LINKS_BATCH,
        )

    def in_degrees(self, names: Iterable[str], hops: int = MAX_HOPS) -> dict[str, int]:
        """The other articles that link to each name, directly or by at most `hops` redirects."""
        ways = " UNION ".join(f"{{ {_link_by_redirects(count)} }}" for count in range(hops + 1))
        not_article = f"^{RESOURCE}{vocabulary.OTHER_NAMESPACES}"
        pattern = (
            f'{ways} FILTER (?from != ?s && !REGEX(STR(?from), "{not_article}")) '
            f"FILTER NOT EXISTS {{ ?from <{REDIRECT}> ?to FILTER (?to != ?from) }}"
        )

        def query(values: str) -> tuple[list[str], str]:
            counted = "SELECT ?s (COUNT(DISTINCT ?from) AS ?o)"
            return ["o"], f"{{ {counted} WHERE {{ {values} {pattern} }} GROUP BY ?s }}"

        return self._answers(
            f"in-degree {hops}", names, query, lambda r: int(r[0][0]) if r else 0, _COUNTS_BATCH
        )

    def _objects(
        self,
        question: str,
        names: Iterable[str],
        predicate: str,
        name_of: Callable[[str], str | None],
        prefix: str = RESOURCE,
    ) -> dict[str, list[str]]:
        return self._answers(
            question,
            names,
            lambda values: (["o"], f"{values} ?s <{predicate}> ?o"),
            lambda rows: sorted({name for (iri,) in rows if (name := name_of(iri))}),
            prefix=prefix,
        )

    def _texts(
        self, question: str, names: Iterable[str], predicate: str, prefix: str = RESOURCE
    ) -> dict[str, str]:
        return self._answers(
            question,
            names,
            lambda values: (["o"], f"{values} ?s <{predicate}> ?o {_IN_ENGLISH}"),
            lambda rows: max(rows)[0] if rows else "",
            prefix=prefix,
        )

    def _answers(
        self,
        question: str,
        names: Iterable[str],
        query: Callable[[str], tuple[list[str], str]],
        read: Callable[[list[Row]], Any],
        batch: int = _BATCH,
        prefix: str = RESOURCE,
    ) -> dict[str, Any]:
        """`query` gives columns and a pattern about `?s`; `read` turns one name's rows to JSON."""
        iris = {name: iri_of(name, prefix) for name in names}
        known = self._cache.get(self._endpoint.url, question, iris.values()) if iris else {}
        missing = sorted({*iris.values()} - known.keys())
        for start in range(0, len(missing), batch):
            found = self._rows(missing[start : start + batch], query)
            answers = {iri: read(rows) for iri, rows in found.items()}
            self._cache.put(self._endpoint.url, question, answers)
            known |= answers
        return {name: known[iri] for name, iri in iris.items()}

    def _rows(
        self, iris: Sequence[str], query: Callable[[str], tuple[list[str], str]]
    ) -> dict[str, list[Row]]:
        columns, pattern = query(f"VALUES ?s {{ {' '.join(f'<{iri}>' for iri in iris)} }}")
        rows: dict[str, list[Row]] = {iri: [] for iri in iris}
        for subject, *rest in self._endpoint.select(["s", *columns], pattern):
            if subject not in rows:
                raise self._endpoint.failure(f"it answered about {subject!r}, which was not asked")
            rows[subject].append(tuple(rest))
        return rows


def _link_by_redirects(count: int) -> str:
    pages = [*(f"?via{hop}" for hop in range(count)), "?s"]
    steps = [f"{pages[hop]} <{REDIRECT}> {pages[hop + 1]}" for hop in range(count)]
    return " . ".join([*reversed(steps), f"?from <{LINK}> {pages[0]}"])
