"""`exactfca census`: list or count finite structures."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exactfca.cli.options import format_option
from exactfca.cli.work_options import work_options

if TYPE_CHECKING:
    from exactfca.explore.census import Batch, Census


def _show_laws(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from exactfca.explore.census import named_laws

        formatter = context.make_formatter()
        summaries = {name: str(law.__doc__).split("\n\n")[0] for name, law in named_laws().items()}
        formatter.write_dl(list(summaries.items()))
        click.echo(formatter.getvalue(), nl=False)
        context.exit()


@click.command("census", short_help="List or count finite t-norms, implications or lattices.")
@click.argument("kind")
@click.option("--grades", type=int, required=True, metavar="N", help="The number of elements.")
@click.option(
    "--with",
    "having",
    multiple=True,
    metavar="LAW",
    help="Keep those that meet LAW: a name, or FILE.py::name for your own. Repeatable.",
)
@click.option("--without", multiple=True, metavar="LAW", help="Keep those that break LAW.")
@click.option("--count", is_flag=True, help="Print only how many there are.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List only the first N.")
@click.option(
    "--laws",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_laws,
    help="List the named laws and exit.",
)
@format_option
@work_options
def command(
    kind: str,
    grades: int,
    having: tuple[str, ...],
    without: tuple[str, ...],
    count: bool,
    limit: int | None,
    output_format: str,
    jobs: int,
    scheduler: str | None,
    checkpoint: Path | None,
) -> None:
    """List or count the finite structures that meet some laws and break others.

    KIND is tnorms or implications (laws I1 to I5), on the evenly spaced chain of N grades, or
    residuated-lattices, with N elements and up to isomorphism.

    \b
    Examples:
      exactfca census tnorms --grades 11 --count
      exactfca census implications --grades 4 --with EP --without NP --limit 3
      exactfca census residuated-lattices --grades 6 --with mine.py::my_law
    """
    from exactfca.explore.census import census

    if count and limit:
        raise click.UsageError("--limit shortens a listing, and --count gives none")
    asked = census(kind, grades, having=having, without=without)
    found = asked.batches(not count, jobs, scheduler, checkpoint)
    with closing(found):
        is_watched = sys.stderr.isatty() and (count or not sys.stdout.isatty())
        batches = _with_progress(asked, found) if is_watched else found
        if count:
            click.echo(sum(batch.number for batch in batches))
            return
        from exactfca.report.census import listing

        for piece in listing(asked, batches, output_format, limit):
            click.echo(piece, nl=False, color=True)


def _with_progress(census: Census, batches: Iterable[Batch]) -> Iterator[Batch]:
    from rich.console import Console
    from rich.progress import Progress, TextColumn, TimeElapsedColumn

    # Refreshed by hand: a display thread must not be running when workers are forked.
    with Progress(
        TimeElapsedColumn(),
        TextColumn(f"{{task.completed:,}} {census.kind.singular}s so far"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task("", total=None)
        for batch in batches:
            progress.update(task, advance=batch.number, refresh=batch.number > 0)
            yield batch
