"""Which Python files are the user's own, and which belong to an installed package."""

import os
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path


@cache
def is_users(file: str) -> bool:
    """Whether it is a Python file outside the folders of installed packages."""
    # Most files lie there by their path alone, and to resolve links is slow.
    if not file.endswith(".py") or file.startswith(_installed()):
        return False
    return not os.path.realpath(file).startswith(_installed())


@cache
def _installed() -> tuple[str, ...]:
    folders: list[str | Path] = [
        Path(__file__).parents[1],
        sysconfig.get_path("stdlib"),
        site.getusersitepackages(),
        *site.getsitepackages(),
        # As made by `pip install --target`, Nix and the module systems of clusters.
        *(folder for folder in sys.path if any(Path(folder).glob("*.dist-info"))),
    ]
    return tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
