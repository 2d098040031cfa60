"""`exactfca support`: the support and the confidence of rules in a table."""

from __future__ import annotations

from typing import Any

import click

from exactfca.cli.options import format_option
from exactfca.cli.output import laid_out, write_result
from exactfca.cli.table_input import read_with_implication, require_closed
from exactfca.cli.table_options import decimals_option, implication_options, table_options
from exactfca.cli.table_output import setting_fields


@click.command(short_help="Count the support and the confidence of rules in a table.")
@implication_options
@table_options
@click.argument("given", nargs=-1, metavar="[RULE|FILE]...")
@decimals_option
@format_option
def command(
    given: tuple[str, ...], decimals: int | None, output_format: str, **options: Any
) -> None:
    """Count in a table the rules given as arguments or in files, or else its basis.

    Of all objects, `premise` is the share that has the premise, and `support`
    the share that has the conclusion too; `confidence` is their ratio. In a
    graded table, `validity` is the degree to which the rule holds.

    \b
    Example:
      exactfca support examples/table1.csv "y2 -> y4" "y1=0.8 -> y3=0.1"
    """
    from exactfca.formats.rule_files import given_rules
    from exactfca.report import data, data_json

    R, I = read_with_implication(finite=not given, **options)
    rules = R.rules(given_rules(given, None)) if given else R.basis(I)
    columns = {
        "premise": rules.premise_support(),
        "support": rules.support(),
        "confidence": rules.confidence(),
    }
    if given and not {0, 1}.issuperset([*R.values, *rules.grades]):
        require_closed(R, I)
        columns["validity"] = [R.validity(rule, I) for rule in rules]
    if output_format == "json":
        columns = {"premise_support": columns.pop("premise"), **columns}
        fields = data_json.rule_fields(rules, columns, decimals)
        result = data_json.document(**setting_fields(R, I, decimals), **fields)
    else:
        result = laid_out(data.rules_grid(rules, columns, decimals), output_format, decimals)
    write_result(result)
