"""The SPARQL knowledge base: against Virtuoso, and against a proxy that spoils its replies."""

import random
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import requests

from difficulty.concepts.backends import ConceptSource
from difficulty.concepts.protocols import Entity
from difficulty.concepts.service import ServiceDownError, ServiceError
from difficulty.concepts.snapshot import Snapshot
from difficulty.core.document import Document
from difficulty.features.batch import compute_row
from difficulty.features.catalogue import feature_set

TITLES = ["Odd_(biology)", "Odd's_law", "Émile_Odd", "Why_odd?", "100%_odd", '"Odd"_Al']
TITLES += ["Odd:_the_film", "Odd&Co/東京🧬"]
ODD = ["Odd_hub", "Odd_hub_alias", "Odd_end", "Odd_self", "Odd_red_link", "Odd_hermit", "Hop_3"]
ODD += ["Hop_4", "Loop_a", "Loop_b", "To_category", "To_nowhere", "Odd_unlinked", "Who's_odd?"]
ODD += ["Category:Odd_things", "File:Odd.png", *TITLES]
NO_ROWS = {"results": {"bindings": []}}


@pytest.fixture
def base(services):
    return services.open().knowledge_base


@pytest.fixture(params=["sparql", "snapshot"])
def either(request, dumps_snapshot):
    is_sparql = request.param == "sparql"
    return request.getfixturevalue("base") if is_sparql else Snapshot(dumps_snapshot)


@pytest.fixture
def proxy(stand_in, virtuoso):
    def forward(request):
        reply = requests.post(virtuoso, request.form, timeout=60)
        capped = {k: v for k, v in reply.headers.items() if k in server.passed_headers}
        return reply.status_code, capped, reply.content.decode()

    server = stand_in(forward, "/sparql")
    server.passed_headers = ["X-SPARQL-MaxRows"]
    return server


@pytest.fixture
def proxied(services, proxy):
    return lambda: replace(services, sparql_url=proxy.url).open().knowledge_base


def edges(base, names):
    graph = base.neighbourhood(names).to_networkx(directed=True)
    return list(graph.nodes(data=True)), sorted(graph.edges)


@pytest.mark.parametrize("title", TITLES)
def test_an_awkward_title_is_found(either, title):
    [entity] = either.describe([title])
    assert (entity.name, entity.in_degree > 0) == (title, True)
    assert ("Odd_hub", title) in edges(either, [title])[1]


def test_only_distinct_links_between_articles_count(either):
    graph = either.neighbourhood(["Odd_hub"]).to_networkx(directed=True)
    others = {"Odd_end", "Hop_4", "Loop_a", "Odd_red_link", "To_category", "Odd_self"}
    assert set(graph["Odd_hub"]) == {*TITLES, *others}
    [hub] = either.describe(["Odd_hub"])
    assert (hub.in_degree, hub.out_degree) == (8, 14)


def test_redirects_are_followed_unless_they_loop_or_run_on(either):
    end, overlong, loop = either.describe(["Hop_3", "Hop_4", "Loop_a"])
    assert (end.name, end.in_degree) == ("Odd_end", 3)
    assert overlong == Entity("Hop_4", 1, 0, None, frozenset())
    assert loop == Entity("Loop_a", 1, 0, None, frozenset())


def test_the_abstract_chooses_the_category_and_cycles_end(either):
    emile, island, top = either.describe(["Émile_Odd", "Odd_end", "Odd_unlinked"])
    assert (emile.depth, island.depth, top.depth) == (3, None, 0)
    assert island.categories == {"Isle_a", "Isle_b"}


def test_without_abstracts_the_shallowest_category_is_chosen(services):
    bare = replace(services, sparql_url=f"{services.sparql_url}?default-graph-uri=urn:graph")
    assert bare.open().knowledge_base.describe(["Émile_Odd"])[0].depth == 1


def test_entities_and_graphs_are_the_snapshots(base, dumps_snapshot):
    snapshot = Snapshot(dumps_snapshot)
    drawn = random.Random(0).sample(range(len(snapshot.entities)), 60)
    names = [*ODD, "United_States", "Aadvark", *(snapshot.entities[n] for n in drawn)]
    assert base.describe(names) == snapshot.describe(names)
    known = sorted({entity.name for entity in snapshot.describe(ODD) if entity})
    assert edges(base, known) == edges(snapshot, known)


def test_the_same_concepts_give_the_same_features(base, dumps_snapshot):
    source = ConceptSource(str(dumps_snapshot))
    remote = SimpleNamespace(open=lambda: replace(source.open(), knowledge_base=base))
    text = Document("", "Bacteria need water. Oxygen, carbon and DNA reach the forest in Canada.")
    expected = compute_row(text, feature_set("thesis"), source)
    assert expected.linked >= 6 and np.isfinite(expected.values).all()
    assert compute_row(text, feature_set("thesis"), remote) == expected


@pytest.mark.parametrize("passed_headers", [["X-SPARQL-MaxRows"], []])
def test_paging_passes_both_caps_whether_or_not_the_cut_is_marked(proxy, proxied, passed_headers):
    proxy.passed_headers = passed_headers
    assert proxied().describe(["Odd_list"])[0].out_degree == 1200
    assert proxy.about("OFFSET 1000")


def test_queries_are_batched_signed_and_never_repeated(proxy, proxied):
    first = edges(proxied(), ["Water"])
    sent = len(proxy.requests)
    assert sent < len(first[0]) / 2
    assert all(r.headers["User-Agent"].startswith("difficulty/") for r in proxy.requests)
    assert edges(proxied(), ["Water"]) == first and len(proxy.requests) == sent


@pytest.mark.parametrize(
    ("reply", "attempts"),
    [
        ((206, {}, NO_ROWS), 2),
        ((200, {"X-SQL-State": "S1TAT"}, NO_ROWS), 2),
        ((200, {"X-SPARQL-Anytime": "timeout=1000"}, NO_ROWS), 2),
        ((200, {}, '{"results": {"bindings": ['), 4),
        ((200, {}, "<html>Maintenance</html>"), 4),
        ((500, {}, "Virtuoso S1T00 Error SR171: Transaction timed out"), 4),
        ((500, {}, "Virtuoso 22023 Error SR353: Sorted TOP clause"), 1),
        ((400, {}, "Virtuoso 37000 Error SP030: SPARQL compiler"), 1),
        ((429, {"Retry-After": "0"}, ""), 4),
        ((503, {}, "<html></html>"), 4),
        ("drop", 4),
    ],
)
def test_a_failed_or_partial_reply_is_neither_used_nor_cached(proxy, proxied, reply, attempts):
    proxy.fail("COUNT", reply)
    with pytest.raises(ServiceError, match=r"SPARQL at .* failed"):
        proxied().describe(["Odd_hub"])
    assert len(proxy.about("COUNT")) == attempts
    proxy.fail("COUNT", None)
    assert proxied().describe(["Odd_hub"])[0].in_degree == 8


def test_a_failure_on_a_later_page_keeps_none_of_the_rows(proxy, proxied):
    proxy.fail("OFFSET 1000", (502, {}, ""))
    with pytest.raises(ServiceError):
        proxied().describe(["Odd_list"])
    proxy.fail("OFFSET 1000", None)
    assert proxied().describe(["Odd_list"])[0].out_degree == 1200


def test_a_server_that_ignores_the_offset_is_an_error(proxy, proxied):
    def rewind(request):
        request.form["query"] = request.form["query"].replace("OFFSET 500", "OFFSET 0")

    proxy.fault = rewind
    with pytest.raises(ServiceError, match="pages overlap"):
        proxied().describe(["Odd_list"])


@pytest.mark.parametrize("reply", ["hang", "trickle"])
def test_a_hang_ends(proxy, proxied, monkeypatch, reply):
    monkeypatch.setenv("DIFFICULTY_TIMEOUT", "0.2")
    proxy.fail("SELECT", reply)
    with pytest.raises(ServiceDownError, match="no reply in time"):
        proxied().describe(["Water"])


def test_a_wrong_path_names_the_option(services):
    wrong = replace(services, sparql_url=services.sparql_url.replace("sparql", "nothing"))
    with pytest.raises(ServiceDownError, match=r"HTTP 404.*--sparql-url"):
        wrong.open().knowledge_base.describe(["Water"])


def test_an_endpoint_without_links_is_not_taken_for_a_text_without_concepts(services):
    empty = replace(services, sparql_url=f"{services.sparql_url}?default-graph-uri=urn:abstracts")
    with pytest.raises(ServiceDownError, match="holds no wikiPageWikiLink"):
        empty.open().knowledge_base.describe(["Water"])
