"""`difficulty serve`."""

from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from difficulty.cli import options
from difficulty.cli.console import say
from difficulty.core.errors import MissingExtraError


def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes a free port.")] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other computers in, with no password.")
    ] = "127.0.0.1",
    model: options.Model = "default",
    kb: options.Kb = "wordnet",
    spotlight_url: options.SpotlightUrl = None,
    sparql_url: options.SparqlUrl = None,
) -> None:
    """Start a page on which to paste, edit and score a text, and a JSON API."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise MissingExtraError("The page", "web")
    from difficulty.api.scorer import Scorer
    from difficulty.web.app import create_app
    from difficulty.web.server import address, is_local, listen, make_server

    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        scorer = Scorer.load(model, kb=kb, spotlight_url=spotlight_url, sparql_url=sparql_url)
        server = make_server(create_app(scorer, local_only=is_local(listener)))
        if not is_local(listener):
            say("Anyone who can reach this computer can use the page, and nothing is encrypted.")
        say(f"Open {address(listener)} in a browser. Press Ctrl+C to stop.")
        server.run([listener])
