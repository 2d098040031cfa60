"""`exactfca query`: rank by linguistic labels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import laid_out, note, write_result
from exactfca.cli.table_input import all_labels, read_with_implication, require_closed
from exactfca.cli.table_options import (
    decimals_option,
    define_option,
    implication_options,
    table_options,
    units_option,
)
from exactfca.cli.table_output import setting_fields
from exactfca.errors import InputError, unknown_name

if TYPE_CHECKING:
    from exactfca.fca.queries import Answer


@click.command(short_help="Rank objects or attributes by linguistic labels.")
@click.option("--group-by-label", is_flag=True, help="Derive one crisp set for each label.")
@click.option(
    "--from",
    "side",
    type=click.Choice(["objects", "attributes"]),
    help="What the names are, where the table uses them for both.",
)
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Rank the best N only.")
@click.option(
    "--tnorm",
    metavar="T",
    help="Combine the labels with min, product, lukasiewicz or a formula. "
    "By default, with the t-norm of the implication.",
)
@define_option
@units_option
@implication_options
@table_options
@click.argument("conditions", nargs=-1, required=True, metavar="NAME=LABEL...")
@decimals_option
@format_option
def command(
    conditions: tuple[str, ...],
    top: int | None,
    tnorm: str | None,
    define: tuple[str, ...],
    units: str | None,
    side: str | None,
    group_by_label: bool,
    decimals: int | None,
    output_format: str,
    **options: Any,
) -> None:
    """Rank the objects by labels put on attributes, or the other way round.

    A label is low, medium-low, medium, medium-high, high, a core such as
    0.3..0.5, four corners such as 0.2..0.3..0.5..0.9, or one of your own. With
    --rescale, its numbers may be in the column's own units. Where cells are
    intervals or absent, the ranking shows what is certain and what is possible.
    Nothing is rounded unless --grades or --decimals is given.

    \b
    Example:
      exactfca query examples/table1.csv y1=low y2=high --grades 11
    """
    from exactfca.fca.members import as_spelt
    from exactfca.report import data, data_json

    wanted: dict[str, str] = {}
    for condition in conditions:
        name, _, label = (part.strip() for part in condition.rpartition("="))
        if not (name and label):
            raise InputError(f"a condition is NAME=LABEL, as in y1=low, not {condition!r}")
        if name in wanted:
            raise InputError(f"{name} is given two labels")
        wanted[name] = label
    labels = all_labels(define)
    R, I = read_with_implication(**options)
    require_closed(R, I)
    answer = R.query(
        {as_spelt(name, [*R.objects, *R.attributes]): label for name, label in wanted.items()},
        I,
        side=side,
        group_by_label=group_by_label,
        labels=labels,
        units=units,
        rounding=options["rounding"],
        tnorm=_tnorm(tnorm) if tnorm else None,
    )
    if output_format == "json":
        fields = data_json.answer_fields(answer, top, decimals)
        result = data_json.document(**setting_fields(R, I, decimals), **fields)
    else:
        result = laid_out(data.answer_grid(answer, top), output_format, decimals)
    write_result(result)
    if top and output_format != "json" and R.lattice.ends is not None:
        _note_rivals(answer, top)


def _note_rivals(answer: Answer, top: int) -> None:
    """Name those that are left out, yet may do better than the last one shown."""
    from exactfca.numbers.degrees import compare

    ranking = [name for name, _ in answer.ranking]
    certain, possible = answer.certain, answer.possible
    rivals = [x for x in ranking[top:] if compare(possible[x], certain[ranking[top - 1]]) > 0]
    if rivals:
        names = ", ".join(map(str, rivals[:5])) + ", ..." * (len(rivals) > 5)
        note(f"{len(rivals)} more may be among the best {top}: {names}")


def _tnorm(text: str) -> Any:
    from exactfca.algebra.implications import IMPLICATIONS, TNORMS
    from exactfca.algebra.operators import TNorm
    from exactfca.fca.residuated import is_residuated

    if not text.isidentifier() or len(text) == 1:
        return TNorm(text)
    known = {name: I.tnorm for name, I in IMPLICATIONS.items() if is_residuated(I)}
    known = {**TNORMS, "minimum": TNORMS["min"], **known}
    if text.lower() not in known:
        raise unknown_name("t-norm", text, known)
    return known[text.lower()]
