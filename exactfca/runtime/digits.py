"""Exact numbers may outgrow the 4300 digits that Python converts to and from text."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Threads share the limit, and end their blocks in any order. The last to end restores the first.
_earlier_limits: list[int] = []


@contextmanager
def unlimited_digits() -> Iterator[None]:
    """Lift Python's limit within a block, or within a function that this decorates."""
    _earlier_limits.append(sys.get_int_max_str_digits())
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(_earlier_limits.pop())
