"""Results go to stdout; notes, progress and all that a claims file prints go to stderr."""

from __future__ import annotations

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.report.grids import Grid
    from exactfca.report.pages import Text


def style_for(output_format: str) -> Text:
    from exactfca.report.pages import Latex, Text

    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else 80
    return Latex() if output_format == "latex" else Text(width)


def laid_out(grid: Grid, output_format: str = "text", decimals: int | None = None) -> str:
    """A grid as text or LaTeX.

    A wide table is folded to fit a terminal; in a pipe or a file, each row stays one line.
    """
    if output_format == "latex":
        return grid.latex(decimals)
    return grid.text(shutil.get_terminal_size().columns if sys.stdout.isatty() else None, decimals)


@contextmanager
def results_apart() -> Iterator[Callable[[str], None]]:
    """Send all that is printed to stderr, and yield a function that prints to stdout."""
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield partial(click.echo, file=stdout)


def note(text: str) -> None:
    click.echo(text, err=True)


def write_result(text: str) -> None:
    write([text + "\n"])


def as_json(document: dict[str, Any]) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False)


def write(pieces: Iterable[str]) -> None:
    """Write to stdout as the pieces come, and stop quietly when the reader has had enough."""
    try:
        for piece in pieces:
            # There is no colour in it, so click need not search it for any.
            click.echo(piece, nl=False, color=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write the result: {error.strerror}") from None


@contextmanager
def counter(noun: str, wanted: bool = True) -> Iterator[Callable[[int], Any]]:
    """A running count on the terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield int
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), f"{{task.completed:,}} {noun}", TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(noun, total=None)
        yield lambda count: progress.update(task, completed=count)
