"""`exactfca clarify`: a table without its repeated rows and columns."""

from __future__ import annotations

from typing import Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import note
from exactfca.cli.table_input import read_table
from exactfca.cli.table_options import decimals_option, table_options
from exactfca.cli.table_output import give_part

MAX_NOTED = 20


@click.command(short_help="Keep the first of equal rows, and of equal columns.")
@table_options
@click.argument("output", required=False)
@decimals_option
@format_option
def command(output: str | None, decimals: int | None, output_format: str, **table: Any) -> None:
    """Show a table without its repeated rows and columns, or write it to OUTPUT.

    \b
    Example:
      exactfca clarify examples/table1.csv
    """
    from exactfca.report.grids import printable

    R = read_table(**table)
    objects, attributes = (
        [[*map(str, names)] for names in side if len(names) > 1] for side in R.equal_classes()
    )
    equal = {"equal_objects": objects, "equal_attributes": attributes}
    give_part(R.clarified(), R, output, decimals, output_format, **equal)
    for names in (classes := objects + attributes)[:MAX_NOTED]:
        note(printable(" = ".join(names[:MAX_NOTED]) + " = ..." * (len(names) > MAX_NOTED)))
    if len(classes) > MAX_NOTED:
        note(f"... and {len(classes) - MAX_NOTED} more; --format json lists them all")
