"""`exactfca why`: the weakest hypotheses of a claim, and its proof written out."""

from pathlib import Path

import click

from exactfca.cli import UNDECIDED
from exactfca.cli.claim_options import as_asked, claim_options, exit_status
from exactfca.cli.output import as_json, results_apart, style_for


@click.command(short_help="Find a claim's weakest hypotheses and write out its proof.")
@click.argument("target")
@claim_options
@click.option(
    "--certificate",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the proof to DIR as SMT-LIB files, and have cvc5 check each again.",
)
@click.option(
    "--condition",
    "conditions",
    multiple=True,
    metavar="LAW",
    help="Try this law, or those of this file, as a repair too. May be repeated.",
)
def command(
    target: str,
    implication: str | None,
    where: str | None,
    drop: tuple[str, ...],
    lattice: str | None,
    timeout: float | None,
    output_format: str,
    certificate: Path | None,
    conditions: tuple[str, ...],
) -> None:
    """Explain a verdict: the hypotheses that are needed, the laws that can
    replace `residuated`, and the proof; or the counterexample and its repairs.

    TARGET is file.py::name, a file with one claim, or a shipped claim's name.

    \b
    Example:
      exactfca why proposition_1
    """
    from rich.console import Console

    from exactfca.checker.explaining import why
    from exactfca.claims.loading import load_claim
    from exactfca.report.why import why_json, why_page

    style = style_for(output_format)
    echo = click.get_current_context().with_resource(results_apart())
    (claim,) = as_asked([load_claim(target)], drop, implication, where)
    with Console(stderr=True).status("weakening the hypotheses"):
        found = why(
            claim, lattice=lattice, timeout=timeout, certificate=certificate, conditions=conditions
        )
    if output_format == "json":
        echo(as_json(why_json(found)))
    else:
        echo(why_page(found, style))
    if certificate and not found.certificates:
        verdict = found.verdict
        cause = "no step goes to a solver" if verdict.proof else f"the claim is {verdict.status}"
        click.echo(f"no certificate was written: {cause}", err=True)
    status = exit_status([(found.verdict.status, found.verdict.as_expected)])
    raise SystemExit(status or (0 if all(found.certificates.values()) else UNDECIDED))
