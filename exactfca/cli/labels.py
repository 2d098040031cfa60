"""`exactfca labels`: check, tabulate and draw a linguistic variable."""

from __future__ import annotations

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import laid_out, write_result
from exactfca.cli.table_input import own_labels, parse_grades
from exactfca.cli.table_options import decimals_option, define_option


@click.command(short_help="Check, tabulate or draw a linguistic variable.")
@define_option
@click.option("--grades", default="11", show_default=True, metavar="N|LIST", help="The chain.")
@click.option("--plot", metavar="FILE", help="Also draw the curves: .svg, .png or .pdf.")
@decimals_option
@format_option
def command(
    define: tuple[str, ...], grades: str, plot: str | None, decimals: int | None, output_format: str
) -> None:
    """Check that each grade lies in the core of exactly one label, and give
    the exact value of each label there. With no --define, the standard five.

    \b
    Example:
      exactfca labels --define cheap=0..0.25 --define dear=0.5..1 --grades 5
    """
    from exactfca.fca.linguistic import STANDARD_LABELS, LinguisticVariable
    from exactfca.report import data, data_json

    labels = own_labels(define) or STANDARD_LABELS
    variable = LinguisticVariable(labels, parse_grades(grades))
    if plot:
        variable.draw(plot)
    if output_format == "json":
        result = data_json.document(**data_json.variable_fields(variable, decimals))
    else:
        result = laid_out(data.variable_grid(variable), output_format, decimals)
    write_result(result)
