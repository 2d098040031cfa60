"""From terms to words, and from chains of rewrites back to the kernel's facts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from exactfca import kernel
from exactfca.claims import laws
from exactfca.kernel import Fact
from exactfca.logic import terms
from exactfca.logic.terms import Op, Role, Sort, Term
from exactfca.prover import ground
from exactfca.prover.contexts import Context
from exactfca.prover.deduction import Deduction
from exactfca.prover.derived import chain, congruence, conjuncts, for_all, use
from exactfca.prover.equations import words
from exactfca.prover.equations.evident import IMPLIES, JOIN, MEET, ONE, TIMES, ZERO
from exactfca.prover.equations.rewriting import Equation, Rewrite
from exactfca.prover.equations.words import Renaming, Word
from exactfca.prover.products import Residuation

CONSEQUENCE = "a consequence of the laws"
STEPS = 20_000


class Untranslatable(Exception):
    """A term is no word, or an evident step was not derived."""


class Translation:
    """Each symbol stands for an operator, or for a degree that is not taken apart."""

    def __init__(self, pair: Residuation | None) -> None:
        self.pair = pair
        a, b = terms.fresh(Sort.DEGREE), terms.fresh(Sort.DEGREE)
        self.meanings = {ONE[0]: terms.ONE, ZERO[0]: terms.ZERO}
        self.meanings[MEET] = terms.abstraction([a, b], terms.meet(a, b))
        self.meanings[JOIN] = terms.abstraction([a, b], terms.join(a, b))
        self.meanings |= {IMPLIES: pair.I, TIMES: pair.T} if pair else {}
        self.symbols = {meaning: symbol for symbol, meaning in self.meanings.items()}
        self.given: dict[Equation, Fact] = {}
        self._lemmas: dict[tuple[Word, Word], Fact] = {}

    def symbol(self, meaning: Term) -> int:
        if meaning not in self.symbols:
            self.symbols[meaning] = max(self.meanings) + 1
            self.meanings[self.symbols[meaning]] = meaning
        return self.symbols[meaning]

    def word(self, term: Term, variables: Sequence[Term] = ()) -> Word:
        if term in variables:
            return variables.index(term)
        if term.op in (Op.MEET, Op.JOIN):
            symbol = MEET if term.op is Op.MEET else JOIN
            return symbol, *(self.word(part, variables) for part in term.args)
        is_operation = term.op is Op.APPLY and term.args[0].sort.is_operator
        head, *arguments = term.args if is_operation else (term,)
        if not terms.free_variables(head).isdisjoint(variables):
            raise Untranslatable
        return self.symbol(head), *(self.word(argument, variables) for argument in arguments)

    def term(self, word: Word, values: Mapping[int, Term]) -> Term:
        """A variable that has no value may have any."""
        if type(word) is int:
            return values.get(word, terms.ONE)
        return terms.apply(self.meanings[word[0]], *(self.term(part, values) for part in word[1:]))

    def as_equation(self, comparison: Term) -> tuple[Term, list[Fact]]:
        """An equation that says the same, and what it takes to see that."""
        a, b = comparison.args
        if comparison.op is Op.EQ:
            return comparison, []
        if self.pair is None:
            return terms.eq(terms.meet(a, b), a), []
        ordering = use(self.pair.law(laws.OP), (a, b))
        return terms.eq(terms.apply(self.pair.I, a, b), terms.ONE), [ordering]

    def equations(self, law: Fact, variables: tuple[Term, ...] = ()) -> Iterator[Equation]:
        """The parts of a law that are unconditional comparisons of words."""
        statement = law.statement
        if statement.op is Op.FORALL and statement.data is Sort.DEGREE:
            variable = terms.fresh(Sort.DEGREE, Role.ARBITRARY)
            yield from self.equations(kernel.specialise(law, variable), (*variables, variable))
        elif statement.op is Op.AND:
            for part in conjuncts(law):
                yield from self.equations(part, variables)
        elif statement.op in (Op.LE, Op.EQ) and statement.args[0].sort is Sort.DEGREE:
            equal, links = self.as_equation(statement)
            occurring = [variable for variable in terms.variables(equal) if variable in variables]
            try:
                equation = Equation(*(self.word(side, occurring) for side in equal.args))
            except Untranslatable:
                return
            if len(occurring) <= words.MAX_VARIABLES:
                self.given[equation] = for_all(occurring, follows(equal, law, *links))
                yield equation

    def calculation(self, rewrites: Sequence[Rewrite], values: Mapping[int, Term]) -> Fact:
        """The first word equals the last."""
        return chain(*(self._step(rewrite, values) for rewrite in rewrites))

    def _step(self, rewrite: Rewrite, values: Mapping[int, Term]) -> Fact:
        before, after, position, equation = rewrite
        old, new = words.part_at(before, position), words.part_at(after, position)
        a, b = self.term(old, values), self.term(new, values)
        if a is b:
            return kernel.identical(self.term(before, values))
        for left, right in (old, new), (new, old):
            found: dict[int, Word] = {}
            if words.match((0, equation.left, equation.right), (0, left, right), found):
                fact = use(self._lemma(equation), [self.term(w, values) for w in found.values()])
                fact = fact if left is old else kernel.symmetric(fact)
                break
        if not position:
            return fact
        hole = terms.fresh(Sort.DEGREE)
        around = self.term(words.replaced(before, position, -1), {**values, -1: hole})
        return congruence(terms.abstraction([hole], around), a, b, fact)

    def _lemma(self, equation: Equation) -> Fact:
        """The equation for all values of its variables, taken in the order that they occur."""
        if equation in self.given:
            return self.given[equation]
        names = Renaming()
        key = words.instance(equation.left, names), words.instance(equation.right, names)
        if key not in self._lemmas:
            values = {name: terms.fresh(Sort.DEGREE, Role.ARBITRARY) for name in names}
            fact = for_all([*values.values()], self._derived(equation, values))
            self._lemmas[key] = kernel.lemma(CONSEQUENCE, fact)
        return self._lemmas[key]

    def _derived(self, equation: Equation, values: Mapping[int, Term]) -> Fact:
        if len(equation.chains) == 1:
            return self.calculation(equation.chains[0], values)
        a, b = self.term(equation.left, values), self.term(equation.right, values)
        halves = terms.le(a, b), terms.le(b, a)
        if not equation.chains:
            return kernel.antisymmetric(*map(self._evident, halves))
        return kernel.antisymmetric(
            *(
                follows(half, self.calculation(rewrites, values), *self.as_equation(half)[1])
                for half, rewrites in zip(halves, equation.chains, strict=True)
            )
        )

    def _evident(self, inequality: Term) -> Fact:
        context = Context([], self.pair, inequality)
        fact = ground.derive(inequality, [], "any") or Deduction(STEPS).derive(inequality, context)
        if fact is None:
            raise Untranslatable
        return fact


def follows(statement: Term, *facts: Fact) -> Fact:
    if (fact := ground.derive(statement, facts, "any")) is None:
        raise Untranslatable
    return fact
