"""What is known of terms once universes have sizes and parameters have values, for arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial, reduce

from exactfca.evaluation.evaluator import Evaluator
from exactfca.export.adjoints import right_continuity, tnorm_equation
from exactfca.export.arithmetic import by_arithmetic
from exactfca.export.scopes import Proof, Scopes
from exactfca.kernel.logic import denial
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term


@dataclass
class KnownValues:
    """Proves statements by arithmetic, from the values of cells and operators.

    `values` has the term that each cell equals, and the formula behind each operator.

    `equations` names the hypothesis for a table; without one, Lean computes the value.
    With an `evaluator`, quantifiers over degrees are settled by it, and then proved.
    """

    scopes: Scopes
    values: Mapping[Term, Term]
    equations: Mapping[Term, str] = field(default_factory=dict)
    evaluator: Evaluator | None = None

    def proof(self, statement: Term, *premises: tuple[Term, Proof]) -> str:
        return self.scopes.have(
            statement, partial(by_arithmetic, self.scopes, statement, premises, self.about)
        )

    def about(self, term: Term) -> Iterator[tuple[Term, Proof]]:
        head, args = terms.head_of(term), term.args[1:]
        if term in self.values:
            yield terms.eq(term, self.values[term]), partial(self._cell, head, args)
        elif term.op is Op.APPLY and head in self.values:
            yield terms.eq(term, terms.apply(self.values[head], *args)), lambda: "rfl"
        elif head.op is Op.TNORM and head.args[0] in self.values:
            value = terms.apply(terms.tnorm(self.values[head.args[0]]), *args)
            yield terms.eq(term, value), partial(self._tnorm, head.args[0], args)
        elif term.op is Op.EQ and all(side.op is Op.CONSTANT for side in term.args):
            yield term if term.args[0] is term.args[1] else denial(term), lambda: "by decide"
        elif term.op is Op.CONTINUOUS and self.evaluator:
            given = self.values.get(term.args[0], term.args[0])
            known = term if self.evaluator(term) else denial(term)
            yield known, partial(right_continuity, self.scopes, known, given)
        elif term.op in terms.BINDERS and term.data in self.scopes.frame.sizes:
            yield from self._written_out(term)
        elif term.op in (Op.FORALL, Op.EXISTS) and term.data is Sort.DEGREE:
            yield from self._settled(term)

    def _cell(self, head: Term, points: tuple[Term, ...]) -> str:
        if head not in self.equations:
            return "rfl"
        at = (f"(congrFun {{}}{self.scopes.atoms(point)})" for point in points)
        return reduce(lambda proof, step: step.format(proof), at, self.equations[head])

    def _tnorm(self, I: Term, degrees: tuple[Term, ...]) -> str:
        equal = tnorm_equation(self.scopes, I, self.values[I])
        return "(congrFun (congrFun {}{}){} :)".format(equal, *map(self.scopes.atoms, degrees))

    def _written_out(self, binder: Term) -> Iterator[tuple[Term, Proof]]:
        size = self.scopes.frame.sizes[binder.data]
        parts = [binder.at(terms.constant(place, binder.data)) for place in range(size)]
        if binder.op is Op.EXISTS:
            parts = [*map(denial, parts)]
        op, rest = {
            Op.INF: (Op.MEET, terms.ONE),
            Op.SUP: (Op.JOIN, terms.ZERO),
            Op.FORALL: (Op.AND, terms.TRUE),
            Op.EXISTS: (Op.AND, terms.TRUE),
        }[binder.op]
        for part in reversed(parts):
            rest = Term(op, binder.sort, (part, rest))
        rest = denial(rest) if binder.op is Op.EXISTS else rest

        def proof(side: str = "") -> str:
            return f"({binder.op}_listed ({self.scopes.body_of(binder)})){side}"

        if binder.sort is Sort.TRUTH:
            yield Term(Op.IMPLIES, Sort.TRUTH, (binder, rest)), partial(proof, ".1")
            yield Term(Op.IMPLIES, Sort.TRUTH, (rest, binder)), partial(proof, ".2")
        else:
            yield terms.eq(binder, rest), proof

    def _settled(self, quantified: Term) -> Iterator[tuple[Term, Proof]]:
        """What is known of a quantifier: its instance at a witness, or else its truth value."""
        known = {*map(terms.head_of, self.values)}
        if not self.evaluator or not terms.free_variables(quantified) <= known:
            return
        witness, is_universal = self.evaluator.witness(quantified), quantified.op is Op.FORALL
        if witness is not None:
            instance = quantified.at(witness)
            sides = (quantified, instance) if is_universal else (instance, quantified)
            form = "(·{})" if is_universal else "Exists.intro{}"
            yield (
                Term(Op.IMPLIES, Sort.TRUTH, sides),
                lambda: form.format(self.scopes.atoms(witness)),
            )
        elif is_universal:
            yield quantified, partial(by_arithmetic, self.scopes, quantified, (), self.about)
        else:
            law = quantified.with_args([denial(quantified.args[0])])
            law = Term(Op.FORALL, Sort.TRUTH, law.args, law.data)
            yield denial(quantified), lambda: f"not_exists.2 {self.proof(law)}"
