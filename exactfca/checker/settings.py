"""How a claim is to be checked."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem
from exactfca.errors import InputError, unknown_name
from exactfca.fca.universe import Universe
from exactfca.logic.sorts import STANDING
from exactfca.logic.terms import Sort
from exactfca.refuter.sizes import universes_of

METHODS = ("all", "prove", "search")
DEFAULT_TIMEOUT = 60
MAX_POINTS = 100
MAX_GRADES = 256
_COUNT = r"\s*\d{1,9}\s*"


@dataclass(frozen=True)
class Settings:
    """`size` and `grades` are the scope to exhaust. `timeout` is in seconds, for each claim.

    `size` becomes a tuple of counts, or of pairs of a name and a count.
    With `cross_check`, the prover gets a moment on a refuted claim too, in which it must fail.
    With `proof_first`, a claim on [0,1] goes to the prover as soon as simple values fail to refute
    it, which spares a true one z3's search for a counterexample.
    """

    lattice: Any = None
    method: str = "all"
    size: Any = None
    grades: int | None = None
    timeout: float | None = None
    cross_check: bool = True
    proof_first: bool = False

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise unknown_name("method", self.method, METHODS)
        if self.size is not None:
            object.__setattr__(self, "size", _size(self.size))
        require_grades(self.grades)
        require_timeout(self.timeout)
        if self.method == "prove" and self.has_scope:
            raise InputError("size and grades bound the search, which the method 'prove' skips")

    @property
    def has_scope(self) -> bool:
        return self.size is not None or self.grades is not None

    @property
    def seconds(self) -> float:
        """The time for a claim. A scope that is asked for takes as long as it needs."""
        return self.timeout or (math.inf if self.has_scope else DEFAULT_TIMEOUT)

    def box(self, problem: Problem) -> dict[Sort, int] | None:
        """The points that `size` asks for in the universes of a problem.

        Counts without names are those of the objects and attributes, or else of the named
        universes in the order of the parameters.
        """
        if self.size is None:
            return None
        universes = universes_of(problem)
        if isinstance(self.size[0], int):
            named = [sort for sort in universes if sort not in STANDING]
            order = universes if named == universes else [*STANDING, *named]
            return dict(zip(order, self.size, strict=False))
        counts = dict(self.size)
        return {sort: counts[str(sort)] for sort in universes if str(sort) in counts}

    def require_universes(self, claims: Iterable[Claim]) -> None:
        """InputError if `size` names a universe that none of the claims has."""
        if self.size and isinstance(self.size[0], tuple):
            problems = [Problem.of(claim, self.lattice) for claim in claims]
            known = {str(sort): None for problem in problems for sort in universes_of(problem)}
            for name, _ in self.size:
                if name not in known:
                    raise unknown_name("universe", name, known)


def require_grades(grades: Any) -> None:
    if grades is not None and not _is_between(grades, 2, MAX_GRADES):
        raise InputError(f"grades is a count from 2 to {MAX_GRADES}, not {grades!r}")


def require_timeout(timeout: float | None) -> None:
    if timeout is not None and not (isinstance(timeout, Real) and timeout > 0):
        raise InputError(f"timeout is a positive number of seconds, not {timeout!r}")


def _size(size: Any) -> Any:
    read = _parsed(size) if isinstance(size, str) else size
    if isinstance(read, Mapping):
        read = [*read.items()]
    if isinstance(read, tuple | list) and read:
        if len(read) > 1 and all(_is_between(count, 1, MAX_POINTS) for count in read):
            return tuple(map(int, read))
        if all(map(_is_named_count, read)) and len(dict(read)) == len(read):
            return tuple((str(getattr(name, "sort", name)), int(count)) for name, count in read)
    raise InputError(
        f"size is objects x attributes, each from 1 to {MAX_POINTS}, as in 5x4; "
        f"or a count for each universe, as in X=3,Y=2; not {size!r}"
    )


def _parsed(text: str) -> Any:
    if re.fullmatch(rf"{_COUNT}([xX×]{_COUNT})+", text):
        return [*map(int, re.findall(r"\d+", text))]
    pairs = [re.fullmatch(rf"([^=]+)=({_COUNT})", part) for part in text.split(",")]
    return [pair and (pair[1].strip(), int(pair[2])) for pair in pairs]


def _is_named_count(pair: Any) -> bool:
    is_pair = isinstance(pair, tuple) and len(pair) == 2
    return is_pair and isinstance(pair[0], str | Universe) and _is_between(pair[1], 1, MAX_POINTS)


def _is_between(count: Any, least: int, most: int) -> bool:
    return isinstance(count, Integral) and least <= int(count) <= most
