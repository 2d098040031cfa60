"""`exactfca rules`: what follows from rules of one's own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import laid_out, note, write, write_result
from exactfca.cli.table_options import decimals_option
from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.algebra.operators import Operator
    from exactfca.fca.rules import Rules


@click.command(short_help="Close a set under rules, test what follows, or simplify them.")
@click.argument("given", nargs=-1, required=True, metavar="RULE|FILE...")
@click.option("--closure", metavar="a,b=0.5", help="Close this set under the rules.")
@click.option(
    "--entails",
    multiple=True,
    metavar="RULE|FILE",
    help="Say whether this follows; the exit status is 1 if not. May be repeated.",
)
@click.option("--simplify", is_flag=True, help="The fewest rules, cut down to what is needed.")
@click.option("--canonical", is_flag=True, help="The canonical basis of the rules.")
@click.option(
    "--implication",
    metavar="I",
    help="With --closure or --entails: let rules also fire in part, under this residuum.",
)
@click.option("--encoding", metavar="NAME", help="The encoding of a file of rules.")
@decimals_option
@format_option
def command(
    given: tuple[str, ...],
    closure: str | None,
    entails: tuple[str, ...],
    simplify: bool,
    canonical: bool,
    implication: str | None,
    encoding: str | None,
    decimals: int | None,
    output_format: str,
) -> None:
    """Reason with rules, given as arguments or in files; - is standard input.

    A file has one rule to a line, or is what `exactfca basis` wrote. To count
    the rules in a table, see `exactfca support`.

    \b
    Example:
      exactfca rules "a -> b=0.5" "b=0.25 -> c" --entails "a -> c"
    """
    from exactfca.algebra.implications import implication as named
    from exactfca.fca.rules import Rules
    from exactfca.formats.rule_files import given_rules
    from exactfca.report.listings import rule_listing

    if (closure is not None) + bool(entails) + simplify + canonical > 1:
        raise InputError("choose one of --closure, --entails, --simplify and --canonical")
    if implication and closure is None and not entails:
        raise InputError("--implication goes with --closure or --entails")
    rules = Rules(given_rules(given, encoding))
    I = named(implication) if implication else None
    if closure is not None:
        _close(rules, closure, I, decimals, output_format)
    elif entails:
        _test(rules, Rules(given_rules(entails, encoding)), I, decimals, output_format)
    else:
        rules = rules.simplified() if simplify else rules.canonical() if canonical else rules
        write(rule_listing(rules, output_format, decimals))


def _close(
    rules: Rules, start: str, I: Operator | None, decimals: int | None, output_format: str
) -> None:
    from exactfca.report import data_json
    from exactfca.report.grids import Grid

    closed = rules.closure(start, I)
    _note_unnamed(rules, closed.universe)
    if output_format == "json":
        result = data_json.document(closure=data_json.set_field(closed, decimals))
    else:
        result = laid_out(Grid(["attribute", "degree"], [*closed.items()]), output_format, decimals)
    write_result(result)


def _test(
    rules: Rules, asked: Rules, I: Operator | None, decimals: int | None, output_format: str
) -> None:
    from exactfca.report import data, data_json

    _note_unnamed(rules, asked.attributes)
    if I is None:
        columns = {"follows": [rules.entails(rule) for rule in asked]}
    else:
        degrees = [rules.entailment(rule, I) for rule in asked]
        columns = {"follows": [bool(degree == 1) for degree in degrees], "degree": degrees}
    if output_format == "json":
        result = data_json.document(**data_json.rule_fields(asked, columns, decimals))
    else:
        result = laid_out(data.rules_grid(asked, columns, decimals), output_format, decimals)
    write_result(result)
    if not all(columns["follows"]):
        raise click.exceptions.Exit(1)


def _note_unnamed(rules: Rules, names: Iterable[Any]) -> None:
    """Note the attributes that no rule names, since they may be misspelt."""
    if strangers := [str(name) for name in names if name not in rules.attributes]:
        note(f"note: no rule names {', '.join(strangers)}")
