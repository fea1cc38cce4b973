"""`difficulty kb build`, on dumps small enough to work out by hand."""

import bz2
import gzip
import re

import pytest

from difficulty.concepts import vocabulary
from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.snapshot import Snapshot
from difficulty.text.analysis import analyse

DBR = vocabulary.RESOURCE
LINKS = "wikilinks_lang=en.ttl"


def triples(predicate, *pairs):
    split = map(str.split, pairs)
    return "".join(f"<{DBR}{a}> <{predicate}> <{DBR}{b}> .\n" for a, b in split).encode()


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "tiny").mkdir()
    links = ["Mercury_(planet) Sun", "Sun Mercury_(planet)", "Mercury_(metal) Sol", "Sun Why%3F"]
    links += ["Sun Mercury_(metal)"]
    (folder / LINKS).write_bytes(triples(vocabulary.LINK, *links))
    (folder / "redirects_lang=en.ttl.gz").write_bytes(
        gzip.compress(triples(vocabulary.REDIRECT, "Sol Sun"))
    )
    (folder / "short-abstracts_lang=en.ttl").write_text(
        f'<{DBR}Mercury_(planet)> <{vocabulary.SHORT_ABSTRACT}> "Its orbits are short."@en .\n'
        f'<{DBR}Mercury_(metal)> <{vocabulary.SHORT_ABSTRACT}> "A toxic liquid."@en .\n'
        f'<{DBR}Sun> <{vocabulary.SHORT_ABSTRACT}> "{" ".join(["light"] * 2000)}"@en .\n'
    )
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out" / "tiny.kb"


@pytest.fixture
def build(command, folder, out):
    return lambda *options: command("kb", "build", folder, "-o", out, *options)[::2]


def first_word(out, text):
    return ConceptSource(str(out)).open().linker.link(analyse(text), [range(1)])[0]


def test_without_counts_titles_are_phrases_and_abstracts_are_contexts(build, out):
    status, messages = build()
    assert status == 0 and "4 entities, 5 links, 4 phrases" in messages
    assert "specificity is undefined" in messages
    assert first_word(out, "Mercury has an orbit.").entity == "Mercury_(planet)"
    assert first_word(out, "Mercury is toxic.").entity == "Mercury_(metal)"
    assert first_word(out, "Sol is hot.").entity == "Sun"


def test_spotlights_counts_take_their_place(build, folder, out):
    planet, metal = f"{DBR}Mercury_%28planet%29", f"{DBR}Mercury_(metal)"
    tables = {
        "pairCounts": f"Hermes\t{planet}\t5\nHermes\t{metal}\t5\nshort\nx\t{metal}\t-1\n",
        "uriCounts": f"{planet}\t70\n{metal}\t71\n{DBR}Sun\t{10**30}\n",
        "tokenCounts": f"{planet}\t{{(univers,9),(,,3)}}\n{metal}\t{{(orbiting,9),(zinc,90)}}\n",
    }
    for kind, text in tables.items():
        path = folder / f"spotlight-wikistats_type={kind}_lang=en.tsv"
        path.write_text(text)
        path.with_suffix(".tsv.bz2").write_bytes(bz2.compress(text.encode()))
    _, messages = build()
    assert "skipped 2 of 4 lines" in messages and "skipped 1 of 3 lines" in messages
    assert Snapshot(out).meta["totals"]["mentions"] == 10
    link = first_word(out, "Hermes is in the universe.")
    assert (link.entity, link.support) == ("Mercury_(planet)", 70)
    assert first_word(out, "Hermes has an orbit.").entity == "Mercury_(metal)"
    assert first_word(out, "Sol is hot.") is None


def test_malformed_lines_are_counted_and_their_neighbours_kept(build, folder, out):
    good = triples(vocabulary.LINK, "Moon Sun")
    bad = [good[:40] + b"\n", good.replace(b"Moon", b"Mo on"), good.replace(b"Moon", b"\xff")]
    bad += [good.replace(b"Moon", b"Dotless").replace(b" .", b"")]
    with (folder / LINKS).open("ab") as file:
        file.write(b"".join([b"# a comment\n\n", *bad, good.rstrip()]))
    status, messages = build()
    assert status == 0 and "skipped 4 of 12 lines as malformed; the first is line 8" in messages
    assert Snapshot(out).describe(["Sun"])[0].in_degree == 3


def test_a_snapshot_is_named_for_its_folder_and_facts_unless_told(build, folder, out):
    build()
    first = str(Snapshot(out).identity)
    assert re.fullmatch("tiny [0-9a-f]{12}", first)
    build()
    assert str(Snapshot(out).identity) == first
    (folder / "wikilinks_more.nt").write_bytes(triples(vocabulary.LINK, "Moon Sun"))
    build()
    assert str(Snapshot(out).identity) != first
    build("--name", "DBpedia", "--release", "2022.12")
    assert str(Snapshot(out).identity) == "DBpedia 2022.12"


@pytest.mark.parametrize("name", ["wikilinks_lang=de.ttl", f"{LINKS}.bz2.part", f"{LINKS}.md5"])
def test_other_files_are_named_and_left_alone(build, folder, name):
    (folder / name).write_bytes(triples(vocabulary.LINK, "Mond Sonne"))
    _, messages = build()
    assert f"Not used: {name}" in messages and "4 entities" in messages


@pytest.mark.parametrize("spoil", [lambda packed: packed[:-20], lambda packed: b"<html>"])
def test_a_damaged_archive_leaves_the_earlier_snapshot(build, folder, out, spoil):
    build()
    earlier = out.read_bytes()
    packed = bz2.compress(triples(vocabulary.SUBJECT, "Sun Category:Stars"))
    (folder / "categories_lang=en_articles.ttl.bz2").write_bytes(spoil(packed))
    status, messages = build()
    assert status == 2 and "articles.ttl.bz2 is damaged or cut short" in messages
    assert list(out.parent.iterdir()) == [out] and out.read_bytes() == earlier


def test_links_that_are_all_malformed_write_nothing(build, folder, out):
    (folder / LINKS).write_text("<html>Not found</html>\n")
    status, messages = build()
    assert status == 2 and "skipped 1 of 1 lines" in messages and not out.exists()


def test_wrong_calls_say_what_to_do(command, folder, out):
    for dumps, output, advice in [
        (folder / "absent", out, "is not a folder"),
        (folder.parent, out, "has no file of links"),
        (folder, folder, "is a folder"),
        (folder, folder / LINKS, "is one of the dump files"),
        (folder, folder / LINKS / "x.kb", "Cannot write in"),
    ]:
        status, _, messages = command("kb", "build", dumps, "-o", output)
        assert status == 2 and advice in messages and "Reading" not in messages


def test_wikispeedia_keeps_every_entity_and_link(command, dumps, mirror, out):
    _, _, messages = command("kb", "build", mirror.parent / "graphs" / "wikispeedia", "-o", out)
    assert "4,598 entities, 119,769 links" in messages and "malformed" not in messages
