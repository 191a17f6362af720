"""The `regbook` command."""

import atexit
import gc
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from regbook.publish.messages.problems import BookError
lazy from regbook.publish.build import build as build_book
lazy from regbook.publish.output.new_course import new_course
lazy from regbook.publish.preview.serve import serve as serve_book
lazy from regbook.publish.project.jupyter_book import require_version_1
lazy from regbook.publish.project.opening import open_project

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group()
@click.version_option(package_name="regbook")
def main() -> None:
    """Build a book in which every number and every verdict is computed."""
    # Stop as on Ctrl-C, so that kernels are ended and the workspace is cleared.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    atexit.register(gc.freeze)  # so that nothing is scanned on the way out


@contextmanager
def _problems_reported() -> Iterator[None]:
    try:
        require_version_1()
        yield
    except BookError as error:
        click.echo(error, err=True)
        sys.exit(1)
    except OSError as error:
        raise click.ClickException(str(error)) from error


@main.command()
@click.argument("folder", type=_FOLDER, default=".")
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(["site", "pdf", "print", "notebooks", "slides"]),
    help="Make the site and only this edition. May be repeated.",
)
def build(folder: Path, only: tuple[str, ...]) -> None:
    """Run every chapter, and write the site and its editions to FOLDER/_build/html.

    Building a book runs its code: build only books that you trust.
    """
    # Sphinx makes millions of lasting objects, which the default setting scans again and again.
    gc.set_threshold(2_000_000)
    with _problems_reported():
        for problem in build_book(open_project(folder), only):
            click.echo(problem, err=True)


@main.command()
@click.argument("folder", type=_FOLDER, default=".")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    help="0 takes any free port.",
    show_default=True,
)
def serve(folder: Path, port: int) -> None:
    """Show the book in a browser, and update it whenever a source is saved."""
    gc.set_threshold(200_000, 20, 20)  # rarer than usual, but no pause that an author would notice
    with _problems_reported(), suppress(KeyboardInterrupt):
        serve_book(open_project(folder).root, port)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Copy the book into FOLDER, to make it your own. Nothing is ever overwritten."""
    with _problems_reported():
        new_course(folder)
    command = shlex.join(["regbook", "build", str(folder)])
    click.echo(f"Copied the book. Edit _config.yml and _toc.yml, then run: {command}")
