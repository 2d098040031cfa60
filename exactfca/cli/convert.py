"""`exactfca convert`: a table as it was read, in another format, or as a heat map."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from exactfca.cli.output import laid_out, note, write_result
from exactfca.cli.table_input import all_labels, read_table
from exactfca.cli.table_options import decimals_option, define_option, table_options, units_option
from exactfca.errors import unknown_name
from exactfca.runtime.files import write_whole


@click.command(short_help="Show a table, convert it, or draw its heat map.")
@click.option("--label", metavar="LABEL", help="Apply a label to every cell: high, or A..B.")
@define_option
@units_option
@decimals_option
@click.option("--transpose", is_flag=True, help="Exchange objects and attributes.")
@table_options
@click.argument("output", required=False)
def command(
    output: str | None,
    label: str | None,
    define: tuple[str, ...],
    units: str | None,
    decimals: int | None,
    transpose: bool,
    **table: Any,
) -> None:
    """Show a table as exactfca reads it, or write it to OUTPUT.

    The suffix of OUTPUT chooses a table (.csv, .tsv, .cxt, .cex, .xlsx, .json),
    a LaTeX tabular (.tex) or a heat map (.svg, .png, .pdf).

    \b
    Example:
      exactfca convert examples/table1.csv high.xlsx --label high --grades 11
    """
    from exactfca.formats import FORMATS
    from exactfca.formats.writing import exact_text, require_roundable, rounded
    from exactfca.report import data, data_plots

    R = read_table(**table)
    if label is not None:
        labels = all_labels(define)
        R = R.labelled(label, labels=labels, units=units, rounding=table["rounding"])
    if transpose:
        R = R.transposed()
    if decimals is not None:
        require_roundable(R, decimals)
    if output is None:
        write_result(laid_out(data.context_grid(R), decimals=decimals))
    elif (kind := Path(output).suffix.lower().removeprefix(".")) in data_plots.KINDS:
        (R if decimals is None else rounded(R, decimals)).draw(output)
    elif kind == "tex":
        write_whole(output, R.to_latex(decimals) + "\n")
    elif kind and f".{kind}" not in FORMATS:
        others = (f".{other}" for other in ("tex", *data_plots.KINDS))
        raise unknown_name("file type", f".{kind}", [*FORMATS, *others])
    else:
        R.write(output, decimals=decimals)
        numbers = (value for value in R.values if getattr(value, "is_Rational", False))
        if decimals is None and kind != "json" and any("/" in exact_text(n) for n in numbers):
            note("note: other programs read a fraction as text; --decimals N writes numbers")
