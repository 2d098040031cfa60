"""How a claim is to be checked."""

from __future__ import annotations

import re
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from exactfca.errors import InputError, unknown_name

METHODS = ("all", "prove", "search")
DEFAULT_TIMEOUT = 60
MAX_POINTS = 100
MAX_GRADES = 256


@dataclass(frozen=True)
class Settings:
    """`size` and `grades` are the scope to exhaust. `timeout` is in seconds, for each claim.

    With `cross_check`, the prover gets a moment on a refuted claim too, in which it must fail.
    """

    lattice: Any = None
    method: str = "all"
    size: Any = None
    grades: int | None = None
    timeout: float | None = None
    cross_check: bool = True

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise unknown_name("method", self.method, METHODS)
        if self.size is not None:
            object.__setattr__(self, "size", _size(self.size))
        if self.grades is not None and not _is_between(self.grades, 2, MAX_GRADES):
            raise InputError(f"grades is a count from 2 to {MAX_GRADES}, not {self.grades!r}")
        if self.timeout is not None and not (isinstance(self.timeout, Real) and self.timeout > 0):
            raise InputError(f"timeout is a positive number of seconds, not {self.timeout!r}")
        if self.method == "prove" and self.has_scope:
            raise InputError("size and grades bound the search, which the method 'prove' skips")

    @property
    def has_scope(self) -> bool:
        return self.size is not None or self.grades is not None


def _size(size: Any) -> tuple[int, int]:
    written = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", str(size))
    counts = tuple(map(int, written.groups())) if written else size
    is_pair = isinstance(counts, tuple | list) and len(counts) == 2
    if not (is_pair and all(_is_between(each, 1, MAX_POINTS) for each in counts)):
        raise InputError(
            f"size is objects x attributes, each from 1 to {MAX_POINTS}, as in 5x4; not {size!r}"
        )
    return int(counts[0]), int(counts[1])


def _is_between(count: Any, least: int, most: int) -> bool:
    return isinstance(count, Integral) and least <= int(count) <= most
