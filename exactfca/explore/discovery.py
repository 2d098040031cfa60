"""`discover`: the laws that some operations obey, each with its proof."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from exactfca.checker.checking import vet
from exactfca.checker.settings import require_timeout
from exactfca.checker.verdicts import Verdict
from exactfca.claims.problem import Problem
from exactfca.errors import InputError, OutOfTime
from exactfca.explore.conjecturing import Loop
from exactfca.explore.pruning import MAX_SIZE
from exactfca.explore.vocabularies import load_vocabulary
from exactfca.explore.vocabulary import Vocabulary
from exactfca.runtime import deadline
from exactfca.runtime.collecting import rare_collections

SIZE, TIMEOUT = 3, 300


@dataclass(frozen=True, repr=False)
class Discovery:
    """The result of `discover`: the laws of a vocabulary.

    `laws` are verdicts, all proved, and the simplest first. `open` are those not settled.

    `problem` has the standing hypotheses. Unless it `is_complete`, the time ran out.
    """

    vocabulary: Vocabulary
    problem: Problem
    size: int
    laws: list[Verdict]
    open: list[Verdict]
    is_complete: bool

    def to_json(self) -> dict[str, Any]:
        """What `exactfca discover --format json` prints."""
        from exactfca.report.discoveries import discovery_json

        return discovery_json(self)

    def to_latex(self) -> str:
        """The numbered laws; each of `laws` has its own theorem and proof."""
        from exactfca.report.discoveries import discovery_page
        from exactfca.report.pages import Latex

        return discovery_page(self, Latex())

    def to_python(self) -> str:
        """A claims file with the proved laws."""
        from exactfca.report.discoveries import discovery_python

        return discovery_python(self)

    def __repr__(self) -> str:
        from exactfca.report.discoveries import discovery_page
        from exactfca.report.pages import Text

        return discovery_page(self, Text())

    def _repr_markdown_(self) -> str:
        from exactfca.report.discoveries import discovery_page
        from exactfca.report.pages import Markdown

        return discovery_page(self, Markdown())


def discover(
    target: Vocabulary | str,
    /,
    *,
    size: int = SIZE,
    lattice: Any = None,
    timeout: float | None = None,
    progress: Callable[[int], Any] = int,
    **bound: Any,
) -> Discovery:
    """The equations, inequalities and conditional laws with up to `size` operations a side.

    The target is a function marked @vocabulary, or a TARGET such as "paper". Further keywords bind
    its operators, as in I=kleene_dienes. `timeout`, 300 seconds by default, bounds the whole.
    """
    require_timeout(timeout)
    vocabulary = load_vocabulary(target) if isinstance(target, str) else target
    if not isinstance(vocabulary, Vocabulary):
        raise InputError(f"discover takes a function marked @vocabulary, not {target!r}")
    if type(size) is not int or not 1 <= size <= MAX_SIZE:
        raise InputError(f"size is a count of operations from 1 to {MAX_SIZE}, not {size!r}")
    words = vocabulary.read(**bound)
    vet(words.claim, lattice)
    with rare_collections():
        loop, is_complete = Loop(words, Problem.of(words.claim, lattice), progress), False
        with suppress(OutOfTime), deadline.within(timeout or TIMEOUT):
            loop.run(size)
            is_complete = True
    return Discovery(vocabulary, loop.problem, size, loop.laws, loop.open, is_complete)
