"""`exactfca basis`: the canonical basis of attribute rules."""

from __future__ import annotations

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


@click.command(short_help="Find the canonical basis of attribute rules.")
@click.option("--count", is_flag=True, help="Print only how many rules there are.")
@click.option("--simplify", is_flag=True, help="Cut each rule down to what is needed.")
@click.option(
    "--crisp",
    type=click.Choice(["objects"]),
    help="The rules of the one-sided concepts, whose extents are crisp.",
)
@click.option("--object-hedge", metavar="H", help=f"A hedge on extents: {HEDGE_HELP}")
@implication_options
@table_options
@decimals_option
@format_option
def command(
    count: bool,
    simplify: bool,
    crisp: str | None,
    object_hedge: str | None,
    decimals: int | None,
    output_format: str,
    **options: Any,
) -> None:
    """List the canonical basis: each premise, and what it adds.

    The intents are exactly the sets of attributes that obey every rule. The
    grades are by default the coarsest even chain that holds the data.

    \b
    Example:
      exactfca basis examples/table1.csv --implication goedel
    """
    from exactfca.report.listings import rule_listing

    R, I = read_with_implication(finite=True, crisp=crisp, **options)
    with counter("rules") as progress:
        basis = R.basis(I, crisp=crisp, object_hedge=object_hedge, progress=progress)
    if count:
        write_result(str(len(basis)))
        return
    rules = basis.simplified() if simplify else basis
    if not rules:
        note("no rules: every set of attributes is an intent")
    fields = setting_fields(basis.context, I, decimals)
    write(rule_listing(rules, output_format, decimals, **fields))
