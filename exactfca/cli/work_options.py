"""The options of every command that runs as work units."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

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


def work_options(command: Command) -> Command:
    """Give a command the parameters `jobs`, `scheduler` and `checkpoint`."""
    return jobs_option(scheduler_option(checkpoint_option(command)))
