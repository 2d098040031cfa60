"""`exactfca atlas`: which laws of an implication follow from which."""

from pathlib import Path
from typing import Any

import click

from exactfca.cli import UNDECIDED
from exactfca.cli.options import format_option
from exactfca.cli.output import as_json, counter, results_apart, style_for
from exactfca.cli.work_options import work_options


@click.command(short_help="Find all dependences among some laws of an implication.")
@click.argument("laws", nargs=-1, required=True, metavar="LAW...")
@click.option(
    "--assuming", multiple=True, metavar="LAW", help="A law that holds throughout. May be repeated."
)
@click.option(
    "--lattice",
    type=click.Choice(["chain", "unit", "any"]),
    help="[0,1] and its finite chains; [0,1] alone; or every complete lattice.  "
    "[default: chain, or unit if a law needs it]",
)
@click.option(
    "--timeout", default=60.0, show_default=True, metavar="SECONDS", help="For each question."
)
@click.option(
    "--diagram",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Draw the line diagram as .svg, .png, .pdf, .tex or .dot.",
)
@work_options
@format_option
def command(
    laws: tuple[str, ...], diagram: Path | None, output_format: str, **options: Any
) -> None:
    """Find a smallest basis of rules among some laws, and an example for each independence.

    A LAW is the name of a shipped law or theorem, a claims file, or file.py::name.

    \b
    Exit status: 0 nothing is open, 2 bad input, 3 a question is open.

    \b
    Examples:
      exactfca atlas NP EP OP IP --assuming fuzzy_implication
      exactfca atlas NP IP LB proposition_1 proposition_2 --assuming fuzzy_implication
    """
    from exactfca.explore.atlases import atlas
    from exactfca.report.atlases import atlas_page
    from exactfca.report.data_plots import picture_kind
    from exactfca.report.diagrams import KINDS

    if diagram:
        picture_kind(diagram, KINDS)
    style = style_for(output_format)
    echo = click.get_current_context().with_resource(results_apart())
    with counter("questions") as progress:
        found = atlas(*laws, progress=progress, **options)
    if output_format == "json":
        echo(as_json(found.to_json()))
    else:
        echo(atlas_page(found, style))
    if diagram:
        found.draw(diagram)
    raise SystemExit(UNDECIDED if found.open else 0)
