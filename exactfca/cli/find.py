"""`exactfca find`: an implication with some laws and without others."""

from __future__ import annotations

import click

from exactfca.cli import UNDECIDED
from exactfca.cli.options import format_option
from exactfca.cli.output import as_json, results_apart, style_for

_STATUSES = {"found": 0, "none": 1, "unknown": UNDECIDED}


@click.command(short_help="Find an implication with some laws and without others.")
@click.option(
    "--with",
    "having",
    multiple=True,
    metavar="LAW",
    help="It must meet LAW: a name, or FILE.py::name for your own. Repeatable.",
)
@click.option("--without", multiple=True, metavar="LAW", help="It must break LAW. Repeatable.")
@click.option("--grades", type=int, metavar="N", help="Find a table on the even chain of N grades.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=60,
    show_default=True,
    metavar="S",
    help="Give up after S seconds.",
)
@format_option
def command(
    having: tuple[str, ...],
    without: tuple[str, ...],
    grades: int | None,
    timeout: float,
    output_format: str,
) -> None:
    """Find a fuzzy implication on [0,1] that meets some laws and breaks others.

    The answer is a formula that `explore` accepts, or a proof that there is none.
    `exactfca census --laws` lists the names of the laws.

    \b
    Exit status: 0 found, 1 there is none, 2 bad input, 3 unknown.

    \b
    Examples:
      exactfca find --with EP --with CONT --without CP
      exactfca find --with NP --with OP --without EP --grades 4
    """
    from exactfca.explore.separation import find
    from exactfca.report.found import found_page

    style = style_for(output_format)
    with results_apart() as echo:
        found = find(having=having, without=without, grades=grades, timeout=timeout)
        echo(as_json(found.to_json()) if output_format == "json" else found_page(found, style))
    raise SystemExit(_STATUSES[found.status])
