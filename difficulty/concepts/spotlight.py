"""Linking phrases that we chose, in their context, with a DBpedia Spotlight server."""

import hashlib
import json
import math
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, unescape

import requests
import urllib3

from difficulty.concepts.protocols import Link
from difficulty.concepts.reply_cache import ReplyCache
from difficulty.concepts.service import USER_AGENT, AttemptError, Service, read_within
from difficulty.concepts.vocabulary import spotlight_name
from difficulty.text.analysis import Analysis

# XML forbids most of these, and turns the others into spaces: a CR LF into one, moving offsets.
_NOT_FOR_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A server takes 2 MiB, and a character can take 12 bytes in a form. In a text of this length it
# looks only at about 200 tokens around a phrase, so those are sent in its place.
_WHOLE_AT_MOST = 100_000
_EXCERPT_REACH = 600


class _Spot(NamedTuple):
    """A phrase, and its place in the text as Python counts."""

    name: str
    start: int
    end: int


class SpotlightLinker:
    def __init__(self, service: Service, cache: ReplyCache) -> None:
        self._service, self._cache = service, cache

    def link(self, analysis: Analysis, mentions: Sequence[range]) -> list[Link | None]:
        text = _NOT_FOR_XML.sub(" ", analysis.text)
        spots = [_spot(analysis, mention) for mention in mentions]
        if len(text) <= _WHOLE_AT_MOST:
            return self._link(text, spots) if spots else []
        return [link for spot in spots for link in self._link(*_excerpt(text, spot))]

    def _link(self, text: str, spots: list[_Spot]) -> list[Link | None]:
        found = self._annotations(text, spots)
        return [_longest(found, spot) for spot in spots]

    def _annotations(self, text: str, spots: list[_Spot]) -> list[dict[str, Any]]:
        key = hashlib.sha256(json.dumps([text, spots]).encode()).hexdigest()
        stored = self._cache.get(self._service.url, "annotations", [key])
        if not stored:
            probe = partial(self._request, "Berlin is a city.", [_Spot("Berlin", 0, 6)])
            stored = {key: self._service.ask(partial(self._request, text, spots), probe)}
            self._cache.put(self._service.url, "annotations", stored)
        return stored[key]

    def _request(self, text: str, spots: list[_Spot], timeout: float) -> list[dict[str, Any]]:
        body = self._post(_document(text, spots), timeout)
        try:
            return [_annotation(entry, text, spots) for entry in _resources(json.loads(body))]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise AttemptError("the reply is not Spotlight's JSON for this text") from error

    def _post(self, document: str, timeout: float) -> bytes:
        # Any higher confidence cuts off the range of the similarity and of the second rank.
        form = {"text": document, "spotter": "SpotXmlParser", "confidence": "0", "support": "0"}
        try:
            with requests.post(
                f"{self._service.url}/annotate",
                form,
                headers={"Accept": "application/json", "User-Agent": USER_AGENT},
                timeout=timeout,
                allow_redirects=False,  # the form would be dropped
                stream=True,
            ) as reply:
                if reply.status_code != 200:
                    raise AttemptError.of_status(
                        reply.status_code, reply.headers.get("Retry-After")
                    )
                return read_within(partial(reply.raw.read1, decode_content=True), timeout)
        except (OSError, urllib3.exceptions.HTTPError) as error:
            raise AttemptError.of_network(error) from error


def _spot(analysis: Analysis, mention: range) -> _Spot:
    """Spotlight looks up the exact spelling, so a line break or a ligature must not be in it."""
    spans, name = analysis.spans, analysis.tokens[mention[0]]
    for number in mention[1:]:
        name += " " * (spans[number][0] > spans[number - 1][1]) + analysis.tokens[number]
    return _Spot(_NOT_FOR_XML.sub(" ", name), spans[mention[0]][0], spans[mention[-1]][1])


def _excerpt(text: str, spot: _Spot) -> tuple[str, list[_Spot]]:
    start = max(spot.start - _EXCERPT_REACH, 0)
    moved = _Spot(spot.name, spot.start - start, spot.end - start)
    return text[start : spot.end + _EXCERPT_REACH], [moved]


def _document(text: str, spots: list[_Spot]) -> str:
    quoted = partial(escape, entities={'"': "&quot;"})
    forms = "".join(
        f'<surfaceForm name="{quoted(spot.name)}" offset="{_java_offset(text, spot.start)}"/>'
        for spot in sorted(set(spots), key=lambda spot: spot[1:])
    )
    return f'<annotation text="{quoted(text)}">{forms}</annotation>'


def _java_offset(text: str, index: int) -> int:
    """Java counts UTF-16 code units.

    >>> _java_offset("🧬 DNA", 2), _python_index("🧬 DNA", 3)
    (3, 2)
    """
    return len(text[:index].encode("utf-16-le")) // 2


def _python_index(text: str, offset: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le"))


def _resources(reply: dict[str, Any]) -> list[dict[str, str]]:
    """Some servers write no `@` before keys, and nest the list once more."""
    if not reply.keys() & {"@text", "text", "Resources"}:
        raise KeyError("text")  # or any stray JSON would pass for "nothing found"
    listed = reply.get("Resources") or []
    if isinstance(listed, dict):
        listed = listed.get("Resource", listed)
    entries = [listed] if isinstance(listed, dict) else listed
    return [{key.lstrip("@"): value for key, value in entry.items()} for entry in entries]


def _annotation(entry: dict[str, str], text: str, spots: list[_Spot]) -> dict[str, Any]:
    name = unescape(entry["surfaceForm"], {"&quot;": '"'})
    start = _python_index(text, int(entry["offset"]))
    end = next((spot.end for spot in spots if spot[:2] == (name, start)), None)
    scores = float(entry["similarityScore"]), float(entry["percentageOfSecondRank"])
    if not (end or text.startswith(name, start)) or not all(map(math.isfinite, scores)):
        raise ValueError(entry)
    if "dbpedia.org/resource/" not in entry["URI"]:
        raise ValueError(entry)
    return {
        "start": start,
        "end": end or start + len(name),
        "entity": spotlight_name(entry["URI"]),
        "support": int(entry["support"]),
        "similarity": scores[0],
        "rank2": max(scores[1], 0.0),  # old servers give -1 for no runner-up
    }


def _longest(annotations: list[dict[str, Any]], spot: _Spot) -> Link | None:
    """Of the annotations that overlap the phrase, the longest wins, and then the surest."""
    over = [
        a for a in annotations if a["entity"] and a["start"] < spot.end and spot.start < a["end"]
    ]
    if not over:
        return None
    best = max(over, key=lambda a: (a["end"] - a["start"], a["similarity"]))
    return Link(best["entity"], best["support"], best["similarity"], best["rank2"])
