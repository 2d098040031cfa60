"""`exactfca reduce`: the part of a table that has the same lattice of concepts."""

from __future__ import annotations

from typing import Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.table_input import read_with_implication
from exactfca.cli.table_options import decimals_option, implication_options, table_options
from exactfca.cli.table_output import give_part, setting_fields


@click.command(short_help="Leave out the rows and columns that add no concept.")
@implication_options
@table_options
@click.argument("output", required=False)
@decimals_option
@format_option
def command(output: str | None, decimals: int | None, output_format: str, **options: Any) -> None:
    """Show a part of a table with the same lattice of concepts, or write it to OUTPUT.

    No row or column of the part can be spared. It needs a residuated implication.

    \b
    Example:
      exactfca reduce examples/table1.csv --implication goedel
    """
    R, I = read_with_implication(finite=True, **options)
    part = R.reduced(I)
    give_part(part, R, output, decimals, output_format, **setting_fields(part, I, decimals))
