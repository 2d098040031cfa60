"""`exactfca explore`: the laws of an implication, and the theorems that survive."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from exactfca.cli import UNDECIDED
from exactfca.cli.options import format_option
from exactfca.cli.output import as_json, results_apart, style_for
from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.algebra.operators import Implication


@click.command(short_help="Decide the laws of an implication, or compare several.")
@click.argument("implications", nargs=-1, required=True, metavar="IMPLICATION...")
@click.option("--where", metavar="CONDITION", help="The range of the parameters of a family.")
@click.option("--residuum", is_flag=True, help="The arguments are t-norms; explore their residua.")
@click.option("--grades", type=int, metavar="N", help="Explore on the even chain of N grades.")
@click.option(
    "--rounding",
    metavar="MODE",
    help="With --grades, round into the chain: half-down, half-up, half-even, floor or ceiling.",
)
@click.option("--law", "laws", multiple=True, metavar="TARGET", help="Add laws from a claims file.")
@click.option(
    "--theorem",
    "chosen",
    multiple=True,
    metavar="TARGET",
    help="Try only these theorems: a claims file, a name, or a topic such as paper.",
)
@click.option("--theorems/--no-theorems", default=True, help="Try the library's theorems with it.")
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=10,
    show_default=True,
    metavar="S",
    help="Seconds for each law or result of the paper; other theorems get a fifth.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Processes that share the work.  [default: the cores, up to 4]",
)
@click.option("--plot", type=click.Path(dir_okay=False), help="Draw it as .svg, .png or .pdf.")
@format_option
def command(
    implications: tuple[str, ...],
    where: str | None,
    residuum: bool,
    grades: int | None,
    rounding: str | None,
    laws: tuple[str, ...],
    chosen: tuple[str, ...],
    theorems: bool,
    timeout: float,
    jobs: int | None,
    plot: str | None,
    output_format: str,
) -> None:
    """Prove or refute the laws of an implication, and find which theorems survive with it.

    An IMPLICATION is a name, a formula in x and y, a table such as "[[1, 1], [0, 1]]" with a
    row for each x, or a file that holds a table. Several give one comparison table.

    \b
    Exit status: 0 every law is decided, 2 bad input, 3 some law is unknown.

    \b
    Examples:
      exactfca explore "1 if x <= y else y/x"
      exactfca explore "min(1, 1 - x + p*y)" --where "0 <= p <= 2"
      exactfca explore --residuum "x*y/(2 - x - y + x*y)" --plot einstein.png
      exactfca explore goedel kleene_dienes zadeh --format latex
    """
    from exactfca.claims.loading import load_claims
    from exactfca.explore.profiles import compare

    if rounding and grades is None:
        raise InputError("--rounding needs a chain to round into; give --grades")
    if chosen and not theorems:
        raise InputError("give --theorem or --no-theorems, not both")
    style = style_for(output_format)
    echo = click.get_current_context().with_resource(results_apart())
    named = [claim for claim in load_claims(chosen) if claim.expect != "refuted"]
    if plot:
        from exactfca.report.data_plots import picture_kind

        picture_kind(plot)
    operators = [_read(text, where or True, residuum) for text in implications]
    if where and not any(operator.parameters for operator in operators):
        raise InputError(f"no formula has a parameter that the condition {where} speaks of")
    if grades is not None:
        operators = [_on_chain(operator, grades, rounding) for operator in operators]
    with _status() as progress:
        comparison = compare(
            *operators,
            laws=load_claims(laws),
            theorems=named if chosen else theorems,
            timeout=timeout,
            jobs=jobs or min(_cores(), 4),
            progress=progress,
        )
    profiles = comparison.profiles
    if output_format == "json":
        result = comparison if len(profiles) > 1 else profiles[0]
        echo(as_json(result.to_json()))
    else:
        from exactfca.report.comparisons import comparison_page
        from exactfca.report.profiles import profile_page

        is_single = len(profiles) == 1
        echo(profile_page(profiles[0], style) if is_single else comparison_page(comparison, style))
    if plot:
        comparison.plot(plot)
    if not all(law.verdict.is_decided for profile in profiles for law in profile.laws.values()):
        raise SystemExit(UNDECIDED)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _read(text: str, where: str | bool, is_tnorm: bool) -> Implication:
    from exactfca.algebra.implications import as_implication, implication, table_rows
    from exactfca.algebra.operators import Implication, TNorm
    from exactfca.explore.constructions import residuum
    from exactfca.formats.operators import names_a_file, read_operator

    kind = TNorm if is_tnorm else Implication
    if names_a_file(text):
        operator = read_operator(Path(text), kind)
    elif text.lstrip().startswith("["):
        operator = kind(table_rows(text))
    else:
        I = residuum(text, where=where) if is_tnorm else implication(text, where)
        # One --where serves all the arguments, and some of them may be no families.
        is_plain = I.parameters and not I.formula.has(*I.parameters)
        return Implication.unchecked(formula=I.formula) if is_plain else I
    return residuum(operator) if is_tnorm else as_implication(operator)


def _on_chain(I: Implication, grades: int, rounding: str | None) -> Implication:
    from exactfca.algebra.lattices import Chain
    from exactfca.checker.settings import require_grades
    from exactfca.explore.constructions import discretise

    require_grades(grades)
    chain = Chain(grades)
    if rounding or I.parameters:
        return discretise(I, chain, rounding or "half-down")
    try:
        return I.on(chain)
    except InputError as error:
        raise InputError(f"{error}; to round it, add --rounding half-down") from None


@contextmanager
def _status() -> Iterator[Callable[[str], None]]:
    """Name the claim in hand on stderr, when that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda name: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda name: status.update(Text(name))
