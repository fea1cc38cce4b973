"""EPUB: the pages of the spine, in reading order."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from difficulty.core.errors import DocumentError
from difficulty.readers import html
from difficulty.readers.assembly import Paragraph
from difficulty.readers.containers import LOCKED, open_archive
from difficulty.readers.plain import decode

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes) -> Iterator[Paragraph]:
    archive = open_archive(data)
    pages = _spine(archive)
    # Books without copy protection also list their fonts as encrypted.
    if _ENCRYPTION in archive.namelist():
        references = _xml(archive, _ENCRYPTION).iterfind(".//{*}CipherReference")
        if any(unquote(reference.get("URI", "")) in pages for reference in references):
            raise DocumentError(LOCKED)
    css = "".join(
        archive.read(name).decode("latin-1") for name in archive.namelist() if name.endswith(".css")
    )
    for page in pages:
        yield from _page(archive, page, css)


def _page(archive: ZipFile, page: str, css: str) -> Iterator[Paragraph]:
    root = html.parse(decode(archive.read(page)), css)
    return html.paragraphs(root, lambda element: f"{page}, {html.line_of(element)}")


def _spine(archive: ZipFile) -> list[str]:
    path = _xml(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = _xml(archive, path)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    contents = {
        reference.get("href")
        for reference in package.iterfind(".//{*}reference")
        if reference.get("type") in ("toc", "cover")
    }
    spine = [
        items[reference.get("idref")]
        for reference in package.iterfind(".//{*}itemref")
        if reference.get("linear") != "no"
    ]
    pages = (
        posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href"))))
        for item in spine
        if "html" in item.get("media-type", "")
        and "nav" not in item.get("properties", "").split()
        and item.get("href") not in contents
    )
    return list(dict.fromkeys(pages))


def _xml(archive: ZipFile, name: str) -> etree._Element:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False))
