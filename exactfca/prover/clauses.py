"""A fact read as rules: for all values of some placeholders, some conditions give a conclusion."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.prover.derived import any_value, chain, either_way, right, use
from exactfca.prover.matching import Binding


class _Way(Enum):
    """How a statement leads to a part of it."""

    INSTANCE = auto()
    WITNESS = auto()
    CONJUNCT = auto()
    CONSEQUENT = auto()
    CONTRADICTION = auto()
    REVERSAL = auto()
    WEAKENING = auto()
    TEST = auto()


class Clause(NamedTuple):
    fact: Fact
    conclusion: Term
    conditions: tuple[Term, ...] = ()
    path: tuple[tuple[_Way, Any], ...] = ()

    @property
    def variables(self) -> list[Term]:
        return [hole for way, hole in self.path if way is _Way.INSTANCE]

    @property
    def low(self) -> Term:
        return self.conclusion.args[0]

    @property
    def high(self) -> Term:
        return self.conclusion.args[1]

    def justify(self, binding: Binding, conditions: Sequence[Fact] = ()) -> Fact:
        """The conclusion at the values of a binding, from facts for the conditions."""
        fact, met, values = self.fact, iter(conditions), []
        for way, detail in self.path:
            if way is _Way.INSTANCE:
                values.append(binding.get(detail) or any_value(detail.sort))
                continue
            fact, values = use(fact, values), []
            match way:
                case _Way.WITNESS:
                    fact = kernel.modus_ponens(kernel.chosen(fact.statement), fact)
                case _Way.CONJUNCT:
                    fact = kernel.conjunct(fact, detail)
                case _Way.CONSEQUENT:
                    fact = kernel.modus_ponens(fact, next(met))
                case _Way.CONTRADICTION:
                    fact = kernel.contradict(next(met), fact)
                case _Way.REVERSAL:
                    fact = kernel.symmetric(fact)
                case _Way.WEAKENING:
                    fact = kernel.weaken(fact)
                case _Way.TEST:
                    fact = _test_of(fact)
        return use(fact, values)


@lru_cache(4096)
def clauses(fact: Fact) -> tuple[Clause, ...]:
    """The clauses of a fact. An equation gives itself both ways round, and its inequalities."""
    return tuple(_read(Clause(fact, fact.statement)))


def _read(clause: Clause) -> Iterator[Clause]:
    def then(way: _Way, conclusion: Term, detail: Any = None, *conditions: Term) -> Clause:
        path = (*clause.path, (way, detail))
        return Clause(clause.fact, conclusion, (*clause.conditions, *conditions), path)

    statement = clause.conclusion
    match statement.op:
        case Op.FORALL:
            hole = terms.fresh(statement.data)
            yield from _read(then(_Way.INSTANCE, statement.at(hole), hole))
        case Op.EXISTS:
            yield clause
            yield from _read(then(_Way.WITNESS, statement.at(terms.witness(statement))))
        case Op.AND:
            for place, part in enumerate(statement.args):
                yield from _read(then(_Way.CONJUNCT, part, place))
        case Op.IMPLIES:
            yield from _read(then(_Way.CONSEQUENT, statement.args[1], None, statement.args[0]))
        case Op.NOT:
            yield clause
            yield then(_Way.CONTRADICTION, terms.FALSE, None, statement.args[0])
        case Op.EQ:
            for equation in clause, then(_Way.REVERSAL, terms.eq(*statement.args[::-1])):
                yield equation
                if equation.low.sort.is_lattice:
                    path = (*equation.path, (_Way.WEAKENING, None))
                    weaker = terms.le(*equation.conclusion.args)
                    yield from _read(equation._replace(conclusion=weaker, path=path))
        case Op.LE if is_trivial(*statement.args):
            pass
        case Op.LE if _needs_its_test(*statement.args):
            yield clause
            yield from _read(then(_Way.TEST, clause.high.args[0]))
        case _:
            yield clause


def _needs_its_test(low: Term, high: Term) -> bool:
    is_conditional = high.op is Op.ITE and high.args[2] is terms.bottom(high.sort)
    return is_conditional and low is terms.top(low.sort)


def _test_of(fact: Fact) -> Fact:
    """From 1 <= (a if p else 0): p."""
    conditional = right(fact)
    test = conditional.args[0]
    empty = chain(fact, kernel.branch(conditional, kernel.assume(denial(test))))
    absurd = kernel.contradict(empty, kernel.nontrivial(conditional.sort))
    return either_way(test, kernel.assume(test), kernel.explode(absurd, test))


def is_trivial(low: Term, high: Term) -> bool:
    return low in (high, terms.bottom(low.sort)) or high is terms.top(high.sort)
