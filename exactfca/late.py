"""Methods that a higher layer supplies, such as reading a file or typesetting a value."""

from importlib import import_module
from typing import Any


def late(module: str, name: str) -> Any:
    """A function that stands for `exactfca.<module>.<name>`, imported when first called."""

    def call(*args: Any, **kwargs: Any) -> Any:
        return getattr(import_module(f"exactfca.{module}"), name)(*args, **kwargs)

    call.__doc__ = f"See `exactfca.{module}.{name}`."
    return call
