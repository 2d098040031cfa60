"""`exactfca discover`: the laws that some operations obey."""

import click

from exactfca.cli import UNDECIDED
from exactfca.cli.options import formats
from exactfca.cli.output import as_json, counter, note, results_apart, style_for
from exactfca.errors import InputError


@click.command(short_help="Find and prove the laws of some operations.")
@click.argument("target")
@click.option(
    "--size", type=int, default=3, show_default=True, help="The most operations on one side."
)
@click.option(
    "--implication",
    "-i",
    metavar="I",
    help="For this implication: a name, or a formula in x and y.",
)
@click.option(
    "--lattice",
    type=click.Choice(["chain", "any"]),
    help="[0,1] and its finite chains, or every complete lattice.  [default: the target's own]",
)
@click.option("--timeout", type=float, metavar="SECONDS", help="For the whole run.  [default: 300]")
@formats("python")
def command(
    target: str,
    size: int,
    implication: str | None,
    lattice: str | None,
    timeout: float | None,
    output_format: str,
) -> None:
    """List the equations, inequalities and conditional laws of some operations, each proved.

    TARGET is a file with a function marked @vocabulary, file.py::name, or `paper`.

    \b
    Exit status: 0 nothing is open, 2 bad input, 3 a law is open or the time ran out.

    \b
    Examples:
      exactfca discover paper
      exactfca discover mine.py --format python > laws.py
    """
    from exactfca.claims.claim import Claim
    from exactfca.explore.discovery import discover
    from exactfca.explore.vocabularies import load_vocabulary
    from exactfca.report.discoveries import discovery_page

    style = style_for(output_format)
    echo = click.get_current_context().with_resource(results_apart())
    vocabulary, bound = load_vocabulary(target), {}
    if implication is not None:
        if not (name := Claim(vocabulary.function).free_implication):
            raise InputError(f"there is no parameter of type Implication in {vocabulary.name}")
        bound[name] = implication
    with counter("laws") as progress:
        options = {"size": size, "lattice": lattice, "timeout": timeout, "progress": progress}
        found = discover(vocabulary, **options, **bound)  # type: ignore[arg-type]
    is_settled = found.is_complete and not found.open
    if output_format == "json":
        echo(as_json(found.to_json()))
    elif output_format == "python":
        echo(found.to_python().rstrip())
        if not is_settled:
            note("the file has the proved laws alone; the text format says what is left")
    else:
        echo(discovery_page(found, style))
    raise SystemExit(0 if is_settled else UNDECIDED)
