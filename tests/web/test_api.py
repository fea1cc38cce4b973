import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import difficulty
from difficulty.web import limits

JSON = {"Content-Type": "application/json"}


def as_json(result):
    return json.loads(json.dumps(result.to_dict()))


def test_score_gives_the_fields_of_the_library(address, send, texts):
    text = texts["cells/easy"]
    reply = send(f"{address}/api/score", json={"text": text})
    assert reply.json() == as_json(difficulty.score(text))


def test_explain_takes_known_terms_and_a_target(address, send, texts):
    question = {"text": texts["cells/hard"], "known": ["ribosome"], "target_grade": 7}
    reply = send(f"{address}/api/explain", json=question)
    assert reply.json() == as_json(difficulty.explain(**question))


def test_twenty_clients_at_once_each_get_their_own_answer(address, send, texts):
    questions = [{"text": t, "target_grade": n} for n, t in enumerate(list(texts.values())[-20:])]
    together = threading.Barrier(20)

    def ask(question):
        together.wait()
        return send(f"{address}/api/explain", json=question).json()

    with ThreadPoolExecutor(20) as clients:
        replies = list(clients.map(ask, questions))
    assert replies == [as_json(difficulty.explain(**question)) for question in questions]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('{"text": " ... "}', "The text has no words."),
        ('{"text": 3}', "text: "),
        ("{}", "text: "),
        (r'{"text": "Half a pair: \ud83d"}', "text: "),
        ('{"text": "Hi.", "target": 3}', "target: "),
        (r'{"text": "Hi.", "\ud83d": 3}', ""),
        ('{"text": "Hi.", "target_grade": NaN}', "target_grade: "),
        ('{"text": "Hi.", "target_grade": 21}', "target_grade: "),
        ('{"text": "Hi.", "known": "cell"}', "known: "),
        ("Just words.", "Send a JSON object"),
        ("[]", "Send a JSON object"),
        pytest.param(json.dumps({"text": "a" * 300_001}), "It has more than 300,000", id="long"),
    ],
)
def test_a_wrong_question_gets_one_plain_message(address, send, body, message):
    reply = send(f"{address}/api/explain", data=body, headers=JSON)
    assert reply.status_code == 422
    assert list(reply.json()) == ["error"]
    assert reply.json()["error"].startswith(message)


def test_extract_reads_a_word_file(address, send, word_file):
    reply = send(f"{address}/api/extract", params={"name": "Ice é.DOCX"}, data=word_file)
    text = "Glaciers\n\nA glacier is a slow river of ice."
    assert reply.json() == {"id": "Ice é.DOCX", "text": text}


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", b"Not one.", "not a PDF"),
        ("a.txt", b"", "no text"),
        ("a.csv", b"text\nHello.", "table"),
        pytest.param("a.\0", b"word " * 70_000, "300,000 characters", id="long"),
    ],
)
def test_extract_says_why_it_cannot_read_a_file(address, send, name, data, message):
    reply = send(f"{address}/api/extract", params={"name": name}, data=data)
    assert reply.status_code == 422
    assert message in reply.json()["error"]


def test_a_form_is_not_mistaken_for_the_file(address, send):
    reply = send(f"{address}/api/extract?name=a.txt", files={"file": b"Hello."})
    assert reply.status_code == 415


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "limit"), [("score", limits.JSON_BYTES), ("extract?name=a.txt", limits.FILE_BYTES)]
)
def test_a_large_body_is_refused(address, send, path, limit, chunked):
    parts = [b" " * limit, b" "]
    body = iter(parts) if chunked else b"".join(parts)
    reply = send(f"{address}/api/{path}", data=body, headers=JSON)
    assert reply.status_code == 413
    assert f"{limit:,} bytes" in reply.json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "school.example"}, 403),
        ({"Host": "127.0.0.1.example"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_this_computers_names_and_pages_are_answered(address, send, headers, status):
    assert send(f"{address}/api/score", json={"text": "Hi."}, headers=headers).status_code == status


@pytest.mark.parametrize("path", ["docs", "redoc", "openapi.json"])
def test_there_is_no_generated_documentation(address, send, path):
    reply = send(f"{address}/{path}", "GET")
    assert (reply.status_code, reply.json()) == (404, {"error": "Not Found."})


def test_replies_carry_a_strict_policy_and_are_not_cached(address, send):
    headers = send(address, "GET").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"


@contextmanager
def in_this_process(score=difficulty.score, local_only=True):
    from difficulty.web.app import create_app
    from difficulty.web.server import address, listen, make_server

    scorer = difficulty.Scorer.load()
    scorer.score = score
    server = make_server(create_app(scorer, local_only=local_only))
    with listen("127.0.0.1", 0) as listener, ThreadPoolExecutor(1) as thread:
        thread.submit(server.run, [listener])
        try:
            yield f"{address(listener)}/api/score"
        finally:
            server.should_exit = True


def test_a_long_request_does_not_block_another(web, send):
    started, released = threading.Event(), threading.Event()

    def score(text):
        if text == "Slow.":
            started.set()
            assert released.wait(30)
        return difficulty.score(text)

    with in_this_process(score) as url, ThreadPoolExecutor(1) as client:
        slow = client.submit(send, url, json={"text": "Slow."})
        assert started.wait(30)
        assert send(url, json={"text": "Quick."}).ok
        released.set()
        assert slow.result().ok


def test_a_crash_is_logged_without_the_text(web, send, caplog, capfd):
    with in_this_process(lambda text: {}[text]) as url:
        reply = send(url, json={"text": "A private essay."})
    assert (reply.status_code, list(reply.json())) == (500, ["error"])
    assert "KeyError" in caplog.text
    assert "private essay" not in "".join([caplog.text, reply.text, *capfd.readouterr()])


def test_a_shared_server_answers_to_any_name(web, send):
    with in_this_process(local_only=False) as url:
        assert send(url, json={"text": "Hi."}, headers={"Host": "school.example"}).ok


def test_explain_takes_a_glossary(address, send):
    body = {"text": "Roots take in water by osmosis.", "glossary": ["osmosis"]}
    assert send(f"{address}/api/explain", json=body).json()["concepts"][0]["explained"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b"a book", "JSON"),
        (b'{"files": []}\n', "files"),
        (b'{"files": [{"name": "a.md", "size": 9}]}\nIce.', "whole"),
        (b'{"files": [{"name": "a.md", "size": 3}]}\n...', "no words"),
    ],
)
def test_a_book_that_cannot_be_audited_gets_a_plain_message(address, send, body, message):
    reply = send(f"{address}/page/audit", data=body)
    assert reply.status_code == 422 and message in reply.json()["error"]


@pytest.mark.parametrize("field", ["text", "original", "glossary", "known"])
def test_every_field_of_the_page_has_a_limit(address, send, field):
    reply = send(f"{address}/page/result", json={"text": "Ice.", field: "ice " * 80_000})
    assert reply.status_code == 422 and "characters" in reply.json()["error"]
