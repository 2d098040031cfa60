"""`exactfca factors`: a table as a join of few concepts."""

from __future__ import annotations

from typing import Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import laid_out, write_result
from exactfca.cli.table_input import read_with_implication
from exactfca.cli.table_options import decimals_option, implication_options, table_options
from exactfca.cli.table_output import setting_fields


@click.command(short_help="Decompose a table into a few concepts.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop after N factors.")
@click.option(
    "--coverage",
    default="1",
    metavar="P%",
    help="Stop when this share of the cells above 0 is given exactly.",
)
@implication_options
@table_options
@decimals_option
@format_option
def command(
    limit: int | None, coverage: str, decimals: int | None, output_format: str, **options: Any
) -> None:
    """Find few concepts whose join is the table: their intents, then their extents.

    It needs a residuated implication. `coverage` is the share of the cells above
    0 that a factor, or one before it, gives exactly.

    \b
    Example:
      exactfca factors examples/table1.csv --coverage 90%
    """
    from exactfca.report import data, data_json

    R, I = read_with_implication(finite=True, **options)
    factors = R.factors(I, limit=limit, coverage=coverage)
    if output_format == "json":
        setting = setting_fields(factors.context, I, decimals)
        result = data_json.document(**setting, **data_json.factor_fields(factors, decimals))
    else:
        grids = data.factors_grid(factors), data.context_grid(factors.extents)
        result = "\n\n".join(laid_out(grid, output_format, decimals) for grid in grids)
    write_result(result)
