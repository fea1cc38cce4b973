"""Putting Spotlight and a SPARQL endpoint together, from their addresses."""

import math
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from difficulty.concepts.protocols import Identity
from difficulty.concepts.reply_cache import ReplyCache
from difficulty.concepts.service import Address, Policy, Service
from difficulty.concepts.sparql_base import SparqlKnowledgeBase
from difficulty.concepts.sparql_endpoint import SparqlEndpoint
from difficulty.concepts.sparql_facts import SparqlFacts
from difficulty.concepts.spotlight import SpotlightLinker
from difficulty.core.errors import DifficultyError
from difficulty.core.locations import cache_folder

_PUBLIC_HOST = re.compile(r"(.*\.)?dbpedia(-spotlight)?\.org")
_OWN_SERVER_RATE = 50.0
# Public Spotlight publishes no limit, and refuses bursts. The public endpoint allows 100 requests
# a second and 120 seconds a query.
_PUBLIC_RATES = {"Spotlight": 1.0, "SPARQL": 10.0}
_TIMEOUTS = {"Spotlight": 30.0, "SPARQL": 130.0}


@dataclass(frozen=True)
class Services:
    knowledge_base: SparqlKnowledgeBase
    linker: SpotlightLinker
    fingerprint: str


def open_services(spotlight_url: str, sparql_url: str) -> Services:
    """Nothing is sent until something is asked that the cache does not hold."""
    base = spotlight_url.rstrip("/").removesuffix("/annotate")
    spotlight = _checked(Address("Spotlight", base, "--spotlight-url"))
    sparql = _checked(Address("SPARQL", sparql_url, "--sparql-url"))
    path = cache_folder("replies") / "replies.sqlite"
    policies = _policy(spotlight), _policy(sparql)
    return _services(spotlight, sparql, policies, path, ReplyCache(path).id)


@lru_cache(maxsize=4)
def _services(
    spotlight: Address, sparql: Address, policies: tuple[Policy, Policy], path: Path, cache_id: str
) -> Services:
    """Kept between documents, since a service remembers whether it is up."""
    cache = ReplyCache(path)
    facts = SparqlFacts(SparqlEndpoint(Service(sparql, policies[1], path.parent)), cache)
    return Services(
        SparqlKnowledgeBase(facts, _identity(spotlight, sparql)),
        SpotlightLinker(Service(spotlight, policies[0], path.parent), cache),
        f"{spotlight.url} {sparql.url} {cache_id}",
    )


def _identity(spotlight: Address, sparql: Address) -> Identity:
    """Nothing says that a user's own server holds DBpedia."""
    source = "DBpedia" if _is_public(sparql) else "DBpedia-style endpoint"
    return Identity(source, f"at {sparql.url}, linked by {spotlight.url}")


def _is_public(address: Address) -> bool:
    return bool(_PUBLIC_HOST.fullmatch(urlsplit(address.url).hostname or ""))


def _checked(address: Address) -> Address:
    url = address.url
    if re.match(r"[^/]*//[^/]*@", url):  # it would be written into every result
        raise DifficultyError(f"Give {address.option} an address with no user name or password.")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        valid = False
    if not valid or not re.fullmatch(r"[!-~]+", url):
        raise DifficultyError(
            f"{url!r} is not an address for {address.name}. Give {address.option} one that "
            "starts with http:// or https://."
        )
    return address


def _policy(address: Address) -> Policy:
    rate = _PUBLIC_RATES[address.name] if _is_public(address) else _OWN_SERVER_RATE
    return Policy(
        interval=1 / _setting("DIFFICULTY_REQUESTS_PER_SECOND", rate),
        timeout=_setting("DIFFICULTY_TIMEOUT", _TIMEOUTS[address.name]),
    )


def _setting(variable: str, default: float) -> float:
    text = os.environ.get(variable)
    try:
        value = float(text or default)
    except ValueError:
        value = math.nan
    if not 0.001 <= value <= 1e6:
        raise DifficultyError(f"{variable} is {text!r}. Give a positive number, or unset it.")
    return value
