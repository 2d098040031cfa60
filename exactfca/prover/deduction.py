"""Search for a statement by natural deduction, shallow proofs first."""

from collections.abc import Callable, Iterator
from functools import partial

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.prover import witnesses
from exactfca.prover.clauses import Clause
from exactfca.prover.contexts import Context
from exactfca.prover.deepening import Deepening
from exactfca.prover.derived import as_equation, either_way, evident, from_parts
from exactfca.prover.guesses import Guesser
from exactfca.prover.matching import Binding, filled, matches
from exactfca.prover.sequents import Sequents

Meet = Callable[[Term, Context], Fact | None]


def is_compound(statement: Term) -> bool:
    """Whether `introduce` takes it apart."""
    is_equation = statement.op is Op.EQ and statement.args[0].sort.is_lattice
    return is_equation or statement.op in (Op.AND, Op.FORALL, Op.IMPLIES, Op.NOT)


def introduce(statement: Term, context: Context, meet: Meet, is_lazy: bool = True) -> Fact | None:
    """A compound statement from its parts. Unless lazy, every part is tried though one fails."""
    if statement.op is Op.FORALL:
        inner, variable = context.with_variable(statement.data)
        fact = meet(statement.at(variable), inner)
        return fact and kernel.generalise(variable, fact)
    if statement.op in (Op.IMPLIES, Op.NOT):
        premise, is_denial = statement.args[0], statement.op is Op.NOT
        fact = meet(terms.FALSE if is_denial else statement.args[1], context.assuming(premise))
        close = kernel.deny if is_denial else kernel.discharge
        return fact and close(premise, from_parts(premise, fact))
    is_equation = statement.op is Op.EQ
    a, b = statement.args[:2]
    facts = []
    for part in (terms.le(a, b), terms.le(b, a)) if is_equation else statement.args:
        facts.append(meet(part, context))
        if is_equation and facts[-1] and (equation := as_equation(facts[-1])):
            return equation if equation.statement is statement else kernel.symmetric(equation)
        if is_lazy and not facts[-1]:
            break
    found = [fact for fact in facts if fact]
    if len(found) < len(facts):
        return None
    return kernel.antisymmetric(*found) if is_equation else kernel.conjoin(*found)


def obvious(statement: Term, context: Context) -> Fact | None:
    if statement.op is Op.LE and (fact := evident(*statement.args)):
        return fact
    return kernel.truth() if statement is terms.TRUE else context.known(statement)


class Deduction:
    """Natural deduction. Its searches share one budget of steps and one memory of failures."""

    def __init__(self, steps: int) -> None:
        self.deepening = Deepening(steps)
        self.sequents = Sequents(self.deepening, self.prove)
        self._proved: dict[tuple[Term, Context], Fact] = {}

    def derive(self, statement: Term, context: Context) -> Fact | None:
        return self.deepening.deepen(partial(self.prove, statement, context))

    def prove(self, statement: Term, context: Context, depth: int) -> Fact | None:
        key = statement, context
        if fact := self._proved.get(key) or obvious(statement, context):
            return fact
        if (mark := self.deepening.enter(key, depth)) is None:
            return None
        if fact := next(filter(None, self._attempts(statement, context, depth)), None):
            self._proved[key] = fact
        else:
            self.deepening.fail(key, depth, mark)
        return fact

    def _attempts(self, statement: Term, context: Context, depth: int) -> Iterator[Fact | None]:
        if statement.op is Op.LE:
            yield self.sequents.inequality(statement.args[0], statement.args[1], context, depth)
            return
        for clause in context.rules.concluding(statement.op):
            if not (clause.conditions and is_compound(statement) and statement.op is not Op.NOT):
                for binding in matches(clause.conclusion, statement):
                    yield self._by(clause, binding, (), context, depth)
        if is_compound(statement):
            yield introduce(statement, context, partial(self.prove, depth=depth))
        elif statement.op is Op.OR:
            yield from self._disjunction(statement, context, depth)
        elif statement.op is Op.EXISTS:
            for value in witnesses.candidates(statement, context):
                fact = self.prove(statement.at(value), context, depth)
                yield fact and kernel.exhibit(statement, value, fact)
        elif statement is terms.FALSE:
            for lattice in (sort for sort in context.values if sort.is_lattice):
                nontrivial = kernel.nontrivial(lattice)
                fact = self.prove(nontrivial.statement.args[0], context, depth)
                yield fact and kernel.contradict(fact, nontrivial)

    def _disjunction(self, statement: Term, context: Context, depth: int) -> Iterator[Fact | None]:
        """One of its parts; or one of them, supposing that the first is false."""
        for part in statement.args:
            fact = self.prove(part, context, depth)
            yield fact and kernel.disjoin(statement, fact)
        for part in statement.args if self.deepening.allows(depth) else ():
            test = part.args[0] if part.op is Op.NOT else part
            if not context.decide(test):
                other = test if part is not test else denial(test)
                if rest := self.prove(statement, context.assuming(other), depth - 1):
                    at_once = kernel.disjoin(statement, kernel.assume(part))
                    facts = (at_once, from_parts(other, rest))
                    yield either_way(test, *(facts if part is test else facts[::-1]))

    def _by(
        self, clause: Clause, binding: Binding, met: tuple[Fact, ...], context: Context, depth: int
    ) -> Fact | None:
        """The conclusion of a clause, once the rest of its conditions are met."""
        if len(met) == len(clause.conditions):
            return clause.justify(binding, met)
        if not self.deepening.allows(depth):
            return None
        condition = filled(clause.conditions[len(met)], binding)
        for more in Guesser(context, (), filled(clause.conclusion, binding)).instances(condition):
            fact = self.prove(filled(condition, more), context, depth - 1)
            if found := fact and self._by(clause, binding | more, (*met, fact), context, depth):
                return found
        return None
