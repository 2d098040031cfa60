"""`exactfca concepts`: list, count or draw the concept lattice."""

from __future__ import annotations

import sys
from typing import Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import counter, note, write, write_result
from exactfca.cli.table_input import read_with_implication
from exactfca.cli.table_options import (
    HEDGE_HELP,
    decimals_option,
    implication_options,
    table_options,
)
from exactfca.cli.table_output import setting_fields
from exactfca.cli.work_options import jobs_option, scheduler_option
from exactfca.errors import InputError

_LATTICE = ("crisp", "object_hedge", "attribute_hedge", "min_support", "jobs", "scheduler")


@click.command(short_help="List, count or draw the concepts of a table.")
@click.option("--count", is_flag=True, help="Print only how many there are.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop after N concepts.")
@click.option(
    "--min-support",
    default="0",
    metavar="N|P%",
    help="Keep the concepts with this many objects of degree 1.",
)
@click.option(
    "--crisp",
    type=click.Choice(["objects", "attributes"]),
    help="One-sided concepts: this side has only the degrees 0 and 1.",
)
@click.option("--object-hedge", metavar="H", help=f"A hedge on extents: {HEDGE_HELP}")
@click.option("--attribute-hedge", metavar="H", help="A hedge on intents.")
@click.option("--covers", is_flag=True, help="Add the covering pairs to the JSON.")
@click.option(
    "--plot",
    metavar="FILE",
    help="Write the line diagram instead: .svg, .png, .pdf, .tex (TikZ) or .dot.",
)
@click.option(
    "--labels",
    type=click.Choice(["reduced", "names", "counts", "full"]),
    help="In the diagram: each name once, with many objects as their number (reduced); each "
    "name once; the size of each extent; or every extent and intent in full.",
)
@implication_options
@table_options
@jobs_option
@scheduler_option
@decimals_option
@format_option
def command(
    count: bool,
    limit: int | None,
    covers: bool,
    plot: str | None,
    labels: str | None,
    decimals: int | None,
    output_format: str,
    **rest: Any,
) -> None:
    """List the concepts of a table, one to a line: the extent, then the intent.

    The grades are by default the coarsest even chain that holds the data.

    \b
    Example:
      exactfca concepts examples/table1.csv --implication goedel --count
    """
    from exactfca.report.listings import concept_listing

    if limit and (plot or covers):
        raise InputError("the order needs every concept; use --min-support in place of --limit")
    if covers and (count or plot or output_format != "json"):
        raise InputError("--covers goes with the list of --format json; or try --plot FILE.dot")
    if labels and not plot:
        raise InputError("--labels goes with --plot FILE")
    options = {name: rest.pop(name) for name in _LATTICE}
    R, I = read_with_implication(finite=True, crisp=options["crisp"], **rest)
    lattice = R.concepts(I, **options)
    if plot:
        lattice.draw(plot, labels or "reduced", decimals)
        if not count:
            note(f"drew {len(lattice)} concept{'s' * (len(lattice) != 1)} in {plot}")
            return

    found = 0
    with counter("concepts", count or not sys.stdout.isatty()) as show:

        def progress(total: int) -> None:
            nonlocal found
            show(found := total)

        if count:
            total = lattice.count(limit, progress)
        else:
            fields = setting_fields(lattice.context, I, decimals)
            if covers:
                fields["covers"] = lattice.covers
            blocks = lattice.blocks(limit, progress)
            write(concept_listing(lattice.graded, blocks, output_format, decimals, **fields))
    if count:
        write_result(str(total))
    if limit and found > limit:
        note(f"stopped at the limit of {limit}; there are more concepts")
