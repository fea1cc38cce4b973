"""`difficulty kb build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from difficulty.cli.console import new_app, say
from difficulty.core.errors import DifficultyError

if TYPE_CHECKING:
    from difficulty.concepts.dump_files import DumpFile

app = new_app()


@app.callback()
def _overview() -> None:
    """Build knowledge bases."""


@app.command(no_args_is_help=True)
def build(
    folder: Annotated[
        Path,
        Argument(metavar="DUMP_FOLDER", help="DBpedia's dump files, and Spotlight's counts."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The snapshot file to write.")],
    name: Annotated[
        str | None, Option(help="What results call it; by default the folder's name.")
    ] = None,
    release: Annotated[
        str | None, Option(help="Its release, such as 2022.12; by default a digest of its facts.")
    ] = None,
) -> None:
    """Build a snapshot, for --kb, from files in the format of DBpedia's dumps."""
    from difficulty.concepts.dump_facts import dump_facts
    from difficulty.concepts.dump_files import find_dumps
    from difficulty.concepts.protocols import Identity
    from difficulty.concepts.snapshot_writer import write_snapshot
    from difficulty.concepts.vocabulary import ROOT

    files = find_dumps(folder)
    _require_writable(output, [file.path for file in files])
    for unused in sorted({*folder.iterdir()} - {file.path for file in files}):
        say(f"Not used: {unused.name}")
    identity = Identity(name or folder.resolve().name, release or "")
    try:
        meta = write_snapshot(dump_facts(files, identity), output)
    except MemoryError as error:
        raise DifficultyError(
            "The memory ran out. Leave out the abstracts and tokenCounts, or use a larger machine."
        ) from error
    finally:
        _report_malformed(files)
    totals = meta["totals"]
    if not totals["rooted"]:
        say(f"Warning: no category leads to Category:{ROOT}, so specificity is undefined.")
    if not totals["phrases"]:
        say("Warning: no phrase in pairCounts names an entity, so nothing will be linked.")
    say(
        f"Built {meta['source']} {meta['release']}: {totals['entities']:,} entities, "
        f"{totals['links']:,} links, {totals['phrases']:,} phrases. Use it with --kb {output}"
    )


def _require_writable(output: Path, inputs: list[Path]) -> None:
    """Find out now, and not after an hour's reading."""
    import tempfile

    if output.is_dir():
        raise DifficultyError(f"{output} is a folder. Give -o the name of a file.")
    if output.resolve() in (path.resolve() for path in inputs):
        raise DifficultyError(f"{output} is one of the dump files. Give -o another name.")
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=output.parent).close()
    except OSError as error:
        raise DifficultyError(
            f"Cannot write in {output.parent}: {error.strerror}. Give -o another place."
        ) from error


def _report_malformed(files: "list[DumpFile]") -> None:
    for file in files:
        if file.malformed:
            say(
                f"{file.path.name}: skipped {file.malformed:,} of {file.lines:,} lines as "
                f"malformed; the first is line {file.first_malformed:,}."
            )
