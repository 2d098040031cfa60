"""`exactfca derive`: the concept nearest to a set."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import laid_out, write_result
from exactfca.cli.table_input import all_labels, read_with_implication, require_closed
from exactfca.cli.table_options import (
    decimals_option,
    define_option,
    implication_options,
    table_options,
    units_option,
)
from exactfca.cli.table_output import setting_fields
from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.fca.universe import Universe


@click.command(short_help="Find the concept nearest to a set.")
@click.option("--objects", metavar="x1,x2=0.5", help="Start from these objects.")
@click.option("--attributes", metavar="y1,y3", help="Start from these attributes.")
@click.option("--label", metavar="LABEL", help="Apply a label to the table first: high, or A..B.")
@define_option
@units_option
@click.option(
    "--bounds",
    is_flag=True,
    help="On intervals, give bounds that hold whatever the true values in them are.",
)
@implication_options
@table_options
@decimals_option
@format_option
def command(
    objects: str | None,
    attributes: str | None,
    label: str | None,
    define: tuple[str, ...],
    units: str | None,
    bounds: bool,
    decimals: int | None,
    output_format: str,
    **options: Any,
) -> None:
    """Find the concept nearest to a set of objects or attributes.

    Under an implication that is not residuated, give the lower and the upper
    fixed point. Nothing is rounded unless --grades is given.

    \b
    Example:
      exactfca derive examples/table1.csv --objects x2,x5 --label high
    """
    from exactfca.fca.residuated import is_residuated
    from exactfca.report import data, data_json, latex

    if (objects is None) == (attributes is None):
        raise InputError("give either --objects or --attributes, as in --objects x1,x2=0.5")
    labels = all_labels(define)
    R, I = read_with_implication(**options)
    require_closed(R, I)
    if label is not None:
        R = R.labelled(label, labels=labels, units=units, rounding=options["rounding"])
    universe = R.attributes if objects is None else R.objects
    start = R.set_over(universe, _members(objects or attributes or "", universe))
    points = R.fixed_points(start, I, bounds=bounds)

    grids, notes = data.fixed_point_grids(points, decimals)
    coincide = not notes and points.lower == points.upper
    both = not (coincide and is_residuated(I))
    if output_format == "json":
        fields = data_json.fixed_point_fields(points, both, decimals)
        blocks = [data_json.document(**setting_fields(R, I, decimals), **fields)]
    else:
        if both and coincide:
            notes = ["the lower and the upper fixed point coincide"]
        is_latex = output_format == "latex"
        blocks = [laid_out(grid, output_format, decimals) for grid in grids]
        if is_latex:
            blocks = ["\n\\qquad\n".join(blocks)]
        blocks += map(latex.escape if is_latex else click.wrap_text, notes)
    write_result("\n\n".join(blocks))


def _members(text: str, universe: Universe) -> dict[str, Any]:
    from exactfca.fca.members import members
    from exactfca.formats.cells import element

    degrees = {}
    for name, degree in members(text, universe).items():
        universe.place(name)
        try:
            degrees[name] = element(universe.lattice, degree)
        except InputError as error:
            raise InputError(f"the degree of {name}: {error}") from None
    return degrees
