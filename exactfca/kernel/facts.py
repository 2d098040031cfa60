"""Facts: statements that the rules have derived, each with the step that gave it.

A fact is true in each lattice of its `domain` that is closed under what it `needs`, for all
non-empty finite universes, all further complete lattices and all values of its variables, whenever
its `assumptions` are true. Here "chain" takes in [0,1] and all its finite chains. Statements are
closed and plain: they hold no definition and no law's name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, get_type_hints

from exactfca.algebra.domains import Domain
from exactfca.errors import InternalError
from exactfca.kernel.domains import Setting, covers
from exactfca.logic.terms import Sort, Term

Arguments = ParamSpec("Arguments")
NOTHING: frozenset[Any] = frozenset()
RULES: dict[str, Callable[..., Fact]] = {}


class Misapplied(InternalError):
    """A rule was asked for a step that it does not allow."""


class Unconfirmed(Exception):
    """An oracle did not confirm a step. That says nothing about its truth."""


@dataclass(frozen=True, eq=False, slots=True, init=False)
class Fact:
    """A derived statement. `RULES[rule](*arguments)` made it, from the `sources` among those.

    `oracles` names whatever it rests on besides the rules. Unless it `uses_finiteness`, it is true
    of infinite universes too.
    """

    statement: Term
    assumptions: frozenset[Term]
    domain: Domain
    needs: frozenset[Term]
    oracles: frozenset[str]
    uses_finiteness: bool
    rule: str
    arguments: tuple[Any, ...]
    sources: tuple[Fact, ...]

    def __init__(self, *fields: Any, **named: Any) -> None:
        raise TypeError("only the rules of exactfca.kernel make facts")

    def holds_in(self, setting: Setting) -> bool:
        return setting.lies_in(self.domain, self.needs)

    def __repr__(self) -> str:
        return f"<{self.statement}, by {self.rule}>"


class Conclusion(NamedTuple):
    """What a rule derives. It inherits the rest from the rule's sources.

    With `widens`, the domain and the needs take the place of those of the sources.
    """

    statement: Term
    domain: Domain = "any"
    needs: frozenset[Term] = NOTHING
    assumes: frozenset[Term] = NOTHING
    discharges: frozenset[Term] = NOTHING
    oracles: frozenset[str] = NOTHING
    uses_finiteness: bool = False
    widens: bool = False


def rule(infer: Callable[Arguments, Term | Conclusion]) -> Callable[Arguments, Fact]:
    """Turn a function that checks a step and gives its conclusion into a rule that makes facts."""
    require(infer.__module__.startswith(f"{__package__}."), "rules stand in the kernel alone")

    kinds = [kind for name, kind in get_type_hints(infer).items() if name != "return"]

    @wraps(infer)
    def apply(*arguments: Arguments.args, **named: Arguments.kwargs) -> Fact:
        if named:
            raise TypeError("a rule records its arguments by position")
        try:
            _check_arguments(arguments, kinds)
            found = infer(*arguments, **named)
        except Misapplied as error:
            raise Misapplied(f"the rule {infer.__name__} does not apply: {error}") from None
        conclusion = Conclusion(found) if isinstance(found, Term) else found
        return _fact(conclusion, infer.__name__, arguments)

    RULES[infer.__name__] = apply
    return apply


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Misapplied(otherwise)


def _check_arguments(arguments: tuple[Any, ...], kinds: list[Any]) -> None:
    """Refuse what only looks like a fact, a closed term or a place.

    A look-alike would hide its assumptions, and a rule's binders would capture a loose term.
    """
    for place, argument in enumerate(arguments if kinds else ()):
        kind = kinds[min(place, len(kinds) - 1)]
        if kind is Fact:
            require(type(argument) is Fact, "it takes a fact")
        elif kind is Term:
            require(type(argument) is Term and not argument.loose, "it takes a closed term")
        elif kind is int:
            require(type(argument) is int and argument >= 0, "it takes a place, counted from 0")


def _fact(conclusion: Conclusion, name: str, arguments: tuple[Any, ...]) -> Fact:
    statement, domain, needs, assumes, discharges, oracles, uses_finiteness, widens = conclusion
    is_statement = statement.sort is Sort.TRUTH and statement.is_plain and not statement.loose
    require(is_statement, "a fact is a closed statement with its definitions written out")
    sources = tuple([argument for argument in arguments if type(argument) is Fact])
    assumptions = NOTHING
    for source in sources:
        assumptions |= source.assumptions
        oracles |= source.oracles
        uses_finiteness |= source.uses_finiteness
        if not widens:
            needs |= source.needs
            if source.domain is not domain:
                domain = _narrower(domain, source.domain)
    fact = object.__new__(Fact)
    fields = statement, (assumptions - discharges) | assumes, domain, needs, oracles
    for field, value in zip(
        Fact.__slots__, (*fields, uses_finiteness, name, arguments, sources), strict=True
    ):
        object.__setattr__(fact, field, value)
    return fact


def _narrower(first: Domain, second: Domain) -> Domain:
    if covers(first, second):
        return second
    require(covers(second, first), "its sources are about different lattices")
    return first


def steps(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Each fact of a proof once, after those that it rests on."""
    seen: set[Fact] = set()
    pending = [(fact, False) for fact in reversed(list(facts))]
    while pending:
        fact, has_sources = pending.pop()
        if has_sources:
            yield fact
        elif fact not in seen:
            seen.add(fact)
            pending.append((fact, True))
            pending += [(source, False) for source in reversed(fact.sources)]


def replay(fact: Fact) -> Fact:
    """Derive a fact again from its recorded steps, asking each oracle anew.

    InternalError if a step does not give what was recorded.
    """
    again: dict[Fact, Fact] = {}
    for step in steps([fact]):
        sources = tuple(a for a in step.arguments if type(a) is Fact)
        require(sources == step.sources, "the sources of a step are not among its arguments")
        arguments = [again[a] if type(a) is Fact else a for a in step.arguments]
        require(step.rule in RULES, f"there is no rule {step.rule}")
        again[step] = RULES[step.rule](*arguments)
        require(_content(again[step]) == _content(step), f"{step.rule} gives something else")
    return again[fact]


def _content(fact: Fact) -> tuple[Any, ...]:
    scope = fact.domain, fact.needs, fact.uses_finiteness
    return fact.statement, fact.assumptions, fact.oracles, scope
