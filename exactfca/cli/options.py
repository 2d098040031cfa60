"""Options that several commands share."""

import click

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "latex"]),
    default="text",
    show_default=True,
    help="How to write the result.",
)
