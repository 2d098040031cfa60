"""The options of every command that runs as work units."""

from __future__ import annotations

from pathlib import Path

import click

from exactfca.cli.options import together

jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Work in N processes. The output is the same for every N.",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Work on the Dask cluster at ADDRESS, such as tcp://127.0.0.1:8786.",
)
checkpoint_option = click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Record finished work in FILE; the same command then resumes from it.",
)
work_options = together(jobs_option, scheduler_option, checkpoint_option)
