"""The options that the commands on tables share."""

from __future__ import annotations

import click

from exactfca.cli.options import together

ROUNDINGS = click.Choice(["half-down", "half-up", "half-even", "floor", "ceiling"])


table_options = together(
    click.argument("file"),
    click.option(
        "--grades",
        metavar="N|LIST",
        help="The chain of degrees: a count such as 11, a list such as 0,1/4,1, "
        "or 'data' for the degrees in the file.",
    ),
    click.option("--round-data", is_flag=True, help="Round the cells into the chain."),
    click.option(
        "--rounding",
        type=ROUNDINGS,
        default="half-down",
        metavar="MODE",
        help="How labels and data are rounded: half-down (the default), half-up, half-even, "
        "floor or ceiling.",
    ),
    click.option(
        "--rescale",
        metavar="HOW",
        help="Map raw measurements onto [0,1]: by 'columns', by the whole 'table', "
        "or from a range such as 1..5.",
    ),
    click.option(
        "--scale",
        multiple=True,
        metavar="[COLUMN=]HOW",
        help="Make several attributes of a column: 'nominal', 'ordinal', 'ordinal:S,M,L', "
        "'interordinal', 'labels' or 'labels:light=0..60,heavy=90..200'. May be repeated.",
    ),
    click.option(
        "--words",
        multiple=True,
        metavar="WORD=DEGREE,...",
        help="Degrees for words, as in low=0,high=1; 'labels' gives each standard label its core.",
    ),
    click.option(
        "--empty",
        metavar="DEGREE",
        help="The degree of an absent value, if you know it. By default, the interval [0, 1].",
    ),
    click.option(
        "--skip", multiple=True, metavar="NAME", help="Leave out a row or column. May be repeated."
    ),
    click.option(
        "--layout",
        type=click.Choice(["table", "pairs", "transactions"]),
        help="What the rows are, if the file leaves a doubt.",
    ),
    click.option("--header/--no-header", default=None, help="Whether the first row is names."),
    click.option("--names/--no-names", default=None, help="Whether the first column is names."),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook, or context of a .cex."),
    click.option("--encoding", metavar="NAME", help="The encoding of a text file."),
)
implication_options = together(
    click.option(
        "--implication",
        default="lukasiewicz",
        show_default=True,
        metavar="I",
        help="A name, a formula in x and y, or a file with its table.",
    ),
    click.option(
        "--round-implication",
        type=ROUNDINGS,
        metavar="MODE",
        help="Round an implication that leaves the chain.",
    ),
)
define_option = click.option(
    "--define",
    multiple=True,
    metavar="NAME=A..B",
    help="A label of your own, with core A..B or four corners A..B..C..D. May be repeated.",
)
units_option = click.option(
    "--units",
    type=click.Choice(["degrees", "raw"]),
    help="What the numbers of a label are on a rescaled table, where both would do.",
)
decimals_option = click.option(
    "--decimals",
    type=click.IntRange(0, 100),
    metavar="N",
    help="Write degrees as decimals, rounded to N places.",
)
HEDGE_HELP = "'globalization', or a formula in x."
