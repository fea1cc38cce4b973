"""Servers on loopback: a real Virtuoso, and stand-ins that can be told to fail."""

import bz2
import json
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest

from difficulty import cli
from difficulty.concepts import dbpedia
from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.dump_facts import dump_facts
from difficulty.concepts.dump_files import find_dumps
from difficulty.concepts.protocols import Identity
from difficulty.concepts.snapshot_writer import write_snapshot

DBR = "http://dbpedia.org/resource/"
VIRTUOSO_INI = """
[Database]
DatabaseFile = virtuoso.db
ErrorLogFile = virtuoso.log
TransactionFile = virtuoso.trx
xa_persistent_file = virtuoso.pxa
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = ., {dumps}
NumberOfBuffers = 20000
MaxSortedTopRows = 1000
ThreadsPerQuery = 1
[HTTPServer]
ServerPort = 127.0.0.1:{http}
ServerThreads = 4
[SPARQL]
ResultSetMaxRows = 500
"""

# What the real DBpedia has and Wikispeedia lacks, as `subject object` with IRIs' own spellings.
AWKWARD_LINKS = """
    Odd_hub Odd_(biology), Odd_hub Odd's_law, Odd_hub Émile_Odd, Odd_hub Why_odd%3F,
    Odd_hub 100%25_odd, Odd_hub %22Odd%22_Al, Odd_hub Odd:_the_film, Odd_hub Odd&Co/東京🧬,
    Odd_hub Category:Odd_things, Odd_hub File:Odd.png, Odd_hub Template:Odd, Odd_hub Odd_hub,
    Odd_hub Odd_hub_alias, Odd_hub Hop_1, Odd_hub Hop_3, Odd_hub Hop_4, Odd_hub Loop_a,
    Odd_hub Odd_red_link, Odd_hub Odd_red_link, Odd_hub To_category, Odd_hub Odd_self,
    Odd_(biology) Odd_hub, Odd's_law Odd_hub, Émile_Odd Odd_hub, Why_odd%3F Odd_hub,
    100%25_odd Odd_hub, %22Odd%22_Al Odd_hub, Odd:_the_film Odd_hub, Odd&Co/東京🧬 Odd_hub,
    Odd_(biology) Odd_hub_alias, Odd_(biology) Hop_2, Odd_self Odd_end, Odd_end Émile_Odd,
    Hop_1 Odd_end, Loop_a Loop_b, Category:Odd_things Odd_hub, Odd_hermit Odd_hermit
"""
AWKWARD_REDIRECTS = """
    Odd_hub_alias Odd_hub, Hop_1 Odd_end, Hop_2 Hop_1, Hop_3 Hop_2, Hop_4 Hop_3, Loop_a Loop_b,
    Loop_b Loop_a, Odd_self Odd_self, Who's_odd%3F Why_odd%3F, To_category Category:Odd_things,
    To_nowhere Odd_nowhere
"""
AWKWARD_SUBJECTS = """
    Odd_hub Category:Odd_things, Odd_hub Category:Deep_(odd)_things%3F, Odd_end Category:Isle_a,
    Émile_Odd Category:Odd_things, Émile_Odd Category:Odd/Labelled, Loop_a Category:Odd_things,
    Odd_unlinked Category:Main_topic_classifications
"""
AWKWARD_PARENTS = """
    Category:Odd_things Category:Main_topic_classifications, Category:Isle_a Category:Isle_b,
    Category:Deep_(odd)_things%3F Category:Odd_things, Category:Isle_b Category:Isle_a,
    Category:Odd_things Category:Deep_(odd)_things%3F,
    Category:Odd/Labelled Category:Deep_(odd)_things%3F
"""


def _triples(pairs, predicate):
    split = (pair.split() for pair in pairs.split(","))
    return "".join(f"<{DBR}{a}> <{predicate}> <{DBR}{b}> .\n" for a, b in split)


def _awkward_files():
    ontology, skos = "http://dbpedia.org/ontology/", "http://www.w3.org/2004/02/skos/core#"
    many = ",".join(f"Odd_list {letter}dd_{n}" for n in range(300) for letter in "OÖő東")
    abstracts = [
        ("Odd_hub", f'"{"Padding. " * 2000}Deep odd things, and deep odd things."@en'),
        ("Émile_Odd", '"He wrote \\"novels\\" in Orl\\u00E9ans."@en'),
        ("Émile_Odd", '"Zwei odd things."@de'),
    ]
    return {
        "wikilinks_odd.ttl": _triples(f"{AWKWARD_LINKS},{many}", f"{ontology}wikiPageWikiLink"),
        "redirects_odd_transitive.ttl": _triples(AWKWARD_REDIRECTS, f"{ontology}wikiPageRedirects"),
        "categories_odd_articles.ttl": _triples(
            AWKWARD_SUBJECTS, "http://purl.org/dc/terms/subject"
        ),
        "categories_odd_skos.ttl": _triples(AWKWARD_PARENTS, f"{skos}broader")
        + f'<{DBR}Category:Odd/Labelled> <{skos}prefLabel> "Orléans"@en .\n',
        "long-abstracts_odd.ttl": "".join(
            f"<{DBR}{name}> <{ontology}abstract> {text} .\n" for name, text in abstracts
        ),
    }


@pytest.fixture(scope="session")
def dumps(mirror, tmp_path_factory):
    """Wikispeedia's files, and beside them an awkward graph that shares no article with it."""
    source = mirror.parent / "graphs" / "wikispeedia"
    if not source.is_dir():
        pytest.skip(f"there is no {source}")
    folder = tmp_path_factory.mktemp("dumps")
    for path in source.iterdir():
        shutil.copyfile(path, folder / path.name)
    for name, text in _awkward_files().items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def dumps_snapshot(dumps, tmp_path_factory):
    path = tmp_path_factory.mktemp("snapshot") / "wikispeedia.kb"
    write_snapshot(dump_facts(find_dumps(dumps), Identity("wikispeedia", "test")), path)
    return path


def _free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@pytest.fixture(scope="session")
def virtuoso(dumps, tmp_path_factory):
    """The address of an endpoint with `dumps`; the abstracts are in a graph of their own."""
    if not (shutil.which("virtuoso-t") and shutil.which("isql-vt")):
        pytest.skip("Virtuoso is not installed (Debian: virtuoso-opensource-7-bin)")
    folder, (sql, http) = tmp_path_factory.mktemp("virtuoso"), _free_ports(2)
    (folder / "virtuoso.ini").write_text(VIRTUOSO_INI.format(sql=sql, http=http, dumps=dumps))
    log = folder / "output.log"
    with log.open("w") as output:
        server = subprocess.Popen(["virtuoso-t", "-f"], cwd=folder, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while "Server online" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        load = (
            f"ld_dir('{dumps}', 'long-abstracts*', 'urn:abstracts'); "
            f"ld_dir('{dumps}', '*.ttl*', 'urn:graph'); rdf_loader_run();"
        )
        isql = ["isql-vt", f"127.0.0.1:{sql}", "dba", "dba", f"exec={load}"]
        subprocess.run(isql, check=True, capture_output=True, timeout=120)
        yield f"http://127.0.0.1:{http}/sparql"
    finally:
        server.kill()
        server.wait()


@dataclass
class Request:
    path: str
    form: dict
    headers: dict
    arrived: float = field(default_factory=time.time)


class StandIn(ThreadingHTTPServer):
    """Replies with `fault(request)`, or with `answer(request)` if that is None.

    A reply is (status, headers, body), or "hang", "trickle" or "drop".
    """

    def __init__(self, answer, path):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}{path}"
        self.answer, self.fault = answer, lambda request: None
        self.requests, self.closing = [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def about(self, word):
        return [request for request in self.requests if word in str(request.form)]

    def fail(self, word, reply, times=sys.maxsize):
        """Give this reply to the first requests that hold the word."""
        self.fault = lambda request: (
            reply if word in str(request.form) and len(self.about(word)) <= times else None
        )


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.requests.append(request := Request(self.path, form, dict(self.headers)))
        reply = self.server.fault(request) or self.server.answer(request)
        with suppress(ConnectionError):
            if reply == "hang":
                self.server.closing.wait()
            elif reply == "trickle":
                self._send(200, {"Content-Length": "100000"}, "")
                while not self.server.closing.wait(0.05):
                    self.wfile.write(b" ")
            elif reply != "drop":
                self._send(*reply)

    def _send(self, status, headers, body):
        encoded = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(encoded)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(encoded)

    def log_message(self, *_):
        pass


def _annotate(request, senses):
    """Spotlight's `/annotate` with `SpotXmlParser`. Its scores come from the counts alone."""
    if request.path != "/rest/annotate":
        return 404, {}, "Not Found"
    if int(request.headers["Content-Length"]) > 2 << 20:
        return 400, {}, "Post too large"
    if request.headers["Accept"] != "application/json":
        return 200, {}, "<html></html>"
    try:
        document = ElementTree.fromstring(request.form["text"])
    except ElementTree.ParseError as error:
        return 400, {"Content-Type": "application/json"}, f"org.xml.sax.SAXParseException: {error}"
    resources = []
    for form in document if request.form.get("spotter") == "SpotXmlParser" else []:
        if ranked := sorted(senses.get(form.get("name").lower(), []), reverse=True):
            counts = [count for count, _ in ranked]
            resources.append(
                {
                    "@URI": ranked[0][1],
                    "@support": str(counts[0]),
                    "@types": "",
                    "@surfaceForm": form.get("name"),
                    "@offset": form.get("offset"),
                    "@similarityScore": str(counts[0] / sum(counts)),
                    "@percentageOfSecondRank": f"{[*counts, 0][1] / counts[0]:E}",
                }
            )
    reply = {"@text": request.form["text"], "@confidence": request.form.get("confidence", "0.5")}
    return 200, {}, reply | ({"Resources": resources} if resources else {})


@pytest.fixture(scope="session")
def wikispeedia_senses(dumps):
    senses = defaultdict(list)
    with bz2.open(next(dumps.glob("*pairCounts*")), "rt", encoding="utf-8") as file:
        for phrase, iri, count in (line.split("\t") for line in file):
            senses[phrase].append((int(count), iri))
    return senses


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """Starts stand-ins. Clients get an empty cache, and retry with almost no pause."""
    monkeypatch.setenv("DIFFICULTY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DIFFICULTY_REQUESTS_PER_SECOND", "1000")
    policy = dbpedia._policy
    monkeypatch.setattr(dbpedia, "_policy", lambda a: replace(policy(a), pauses=(0.01,) * 3))
    with ExitStack() as stack:
        yield lambda answer, path: stack.enter_context(StandIn(answer, path))


@pytest.fixture
def spotlight(stand_in):
    """Its `senses` map a lower-case phrase to (count, IRI) pairs."""
    server = stand_in(lambda request: _annotate(request, server.senses), "/rest")
    server.senses = {
        "dna": [(30, f"{DBR}DNA"), (10, f"{DBR}DNA_(film)")],
        "genes": [(5, f"{DBR}Gene")],
        "water": [(9, f"{DBR}Water")],
        "cell membrane": [(7, f"{DBR}Cell_membrane")],
    }
    return server


@pytest.fixture
def services(spotlight, wikispeedia_senses, virtuoso):
    """`--kb dbpedia` on Wikispeedia."""
    spotlight.senses = wikispeedia_senses
    return ConceptSource("dbpedia", spotlight.url, virtuoso)


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `difficulty`, and gives its exit status, output and messages."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["difficulty", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run
