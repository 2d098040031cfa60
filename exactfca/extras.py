"""Optional dependencies."""

from importlib import import_module
from typing import Any

from exactfca.errors import InputError


def extra(module: str, name: str) -> Any:
    """Import a module that comes with the extra `name`, or say how to install it."""
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise InputError(f'this needs {package}: pip install "exactfca[{name}]"') from None
