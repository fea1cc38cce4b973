"""DBpedia's IRIs, and the names that they stand for.

A name is a page's title with underscores and nothing percent-encoded, such as `Quo_vadis?`. A
category's name has no `Category:`.
"""

import re
from urllib.parse import quote, unquote

RESOURCE = "http://dbpedia.org/resource/"
CATEGORY = f"{RESOURCE}Category:"
ROOT = "Main_topic_classifications"

LINK = "http://dbpedia.org/ontology/wikiPageWikiLink"
REDIRECT = "http://dbpedia.org/ontology/wikiPageRedirects"
ABSTRACT = "http://dbpedia.org/ontology/abstract"
SHORT_ABSTRACT = "http://www.w3.org/2000/01/rdf-schema#comment"
SUBJECT = "http://purl.org/dc/terms/subject"
BROADER = "http://www.w3.org/2004/02/skos/core#broader"
LABEL = "http://www.w3.org/2004/02/skos/core#prefLabel"

# Not any colon: `Star_Trek:_Voyager` is an article.
OTHER_NAMESPACES = (
    "(Category|File|Image|Media|MediaWiki|Template|Module|Wikipedia|Help|Portal|Draft|Special"
    "|User|Talk|User_talk|Wikipedia_talk|Template_talk):"
)
_OTHER_NAMESPACE = re.compile(OTHER_NAMESPACES)
# What DBpedia encodes, and what is in no title but could end an IRI in a query.
_ENCODED = re.compile(r'["#%<>?\[\\\]^`{|}\x00-\x20\x7f\ud800-\udfff]')


def iri_of(name: str, prefix: str = RESOURCE) -> str:
    """The IRI as DBpedia spells it. It is safe between angle brackets, whatever the name.

    >>> iri_of("Émile's_(100%)_why?").removeprefix(RESOURCE)
    "Émile's_(100%25)_why%3F"
    """
    return prefix + _ENCODED.sub(lambda match: quote(match[0], errors="surrogatepass"), name)


def article_name(iri: str) -> str | None:
    """None for what is not an article.

    >>> article_name(RESOURCE + "Why%3F"), article_name(RESOURCE + "File:Cell.png")
    ('Why?', None)
    """
    name = _name(iri, RESOURCE)
    return None if name and ":" in name and _OTHER_NAMESPACE.match(name) else name


def category_name(iri: str) -> str | None:
    return _name(iri, CATEGORY)


def spotlight_name(iri: str) -> str | None:
    """Like `article_name`, for Spotlight's looser spellings."""
    return article_name(iri.replace("http://en.dbpedia.", "http://dbpedia.", 1).replace(" ", "_"))


def is_english(language: str | None) -> bool:
    """Whether a literal with this language tag, or with none, is taken as English."""
    return not language or language.lower() == "en"


def _name(iri: str, prefix: str) -> str | None:
    if not iri.startswith(prefix):
        return None
    name = iri[len(prefix) :]
    return unquote(name) if "%" in name else name or None
