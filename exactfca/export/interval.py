"""The kernel's rules about [0,1], as uses of the prelude's theorems on continuity."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from exactfca.export import formulas
from exactfca.export.formulas import ATOM, Node
from exactfca.export.frames import Structure
from exactfca.export.scopes import Scopes, argument
from exactfca.kernel import Fact
from exactfca.kernel.continuity import monotony
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term


class IntervalRules(Scopes):
    """The part of `proofs.Writer` for [0,1]. A method `_by_R` translates the rule R."""

    prove: Callable[[Fact], str]

    def _shown(self, given: Fact | Term) -> str:
        return self.prove(given) if isinstance(given, Fact) else self(given, ATOM)

    def _using(self, theorem: str, *given: Fact | Term) -> str:
        return " ".join([theorem, *map(self._shown, given)])

    def _density(self) -> str:
        self.frame.structure = Structure.Scale
        return f"(unit_dense {self.frame.main})"

    def _by_dense(self, fact: Fact) -> str:
        return self._density()

    def _by_intermediate_value(self, fact: Fact, first: Fact, second: Fact) -> str:
        return _inferred(self._using(f"intermediate_value {self._density()}", first, second))

    def _by_persists(self, fact: Fact, first: Fact, second: Fact) -> str:
        theorem = f"persists_{first.statement.data} {self._density()}"
        return _inferred(self._using(theorem, first, second))

    def _by_in_the_limit(self, fact: Fact, extremum: Term, first: Fact, second: Fact) -> str:
        theorem = f"limit_{first.statement.data} {self._density()} ({self.body_of(extremum)})"
        return _inferred(self._using(theorem, first, second))

    def _by_elementary(self, fact: Fact, f: Term) -> str:
        is_map = f.sort is Sort.UNARY
        parts = ["continuous_identity"] if is_map else ["continuous_first", "continuous_second"]
        typed = [f"({part} (L := {self.frame.main}))" for part in parts]
        return _inferred(self._elementary(f, self._nearness(fact.statement), typed))

    def _by_composed(self, fact: Fact, outer: Fact, *inner: Fact) -> str:
        """An elementary operator may have any number of arguments."""
        statement, near = fact.statement, self._nearness(fact.statement)
        is_sectionwise = statement.data != "joint" and statement.args[0].sort is not Sort.UNARY

        def composition(*fixed: Term) -> str:
            parts = [argument(self.prove(part) + self.atoms(*fixed)) for part in inner]
            if outer.rule == "elementary":
                return _inferred(self._elementary(outer.statement.args[0], near, parts))
            theorem = "composed_map" if len(inner) == 1 else "composed_operator"
            return _inferred(" ".join([theorem, near, self._of_pairs(outer), *parts]))

        return self._for_each_first(composition) if is_sectionwise else composition()

    def _of_pairs(self, continuity: Fact) -> str:
        """The proof, with the name of an operator that Lean could not read off a pair."""
        (f,) = continuity.statement.args
        return f"(I := {self(f)}) " * (f.sort is Sort.BINARY) + self.prove(continuity)

    def _for_each_first(self, proof: Callable[[Term], str]) -> str:
        with self.bound(Sort.DEGREE) as (first, name):
            return f"fun {name} => {proof(first)}"

    def _nearness(self, continuity: Term) -> str:
        joint = "around" if continuity.args[0].sort is Sort.UNARY else "pair"
        side = joint if continuity.data == "joint" else continuity.data
        return f"(near_{side} (L := {self.frame.main}))"

    def _elementary(self, f: Term, near: str, parts: Sequence[str]) -> str:
        """The continuity of f at arguments whose continuity the parts prove."""
        proofs = dict(zip(map(terms.fresh, f.sort.arguments), parts, strict=True))
        value = terms.apply(f, *proofs)
        if value in proofs:
            return proofs[value]
        if terms.free_variables(value).isdisjoint(proofs):
            return f"continuous_constant {near}{self.atoms(value)}"
        if value.op in (Op.MEET, Op.JOIN):
            return " ".join([f"continuous_{value.op}", near, *(proofs[a] for a in value.args)])

        def of_number(tree: Node) -> str:
            if all(part.kind != "leaf" for part in formulas.walk(tree)):
                return f"(continuous_constant {near} {self.written(tree, ATOM)})"
            first, *rest = tree.parts
            if tree.kind == "leaf":
                return f"(continuous_value {near} {proofs[first]})"
            if tree.kind == "div":
                rest = [self.written(rest[0], ATOM)]
            others = (of_number(part) if isinstance(part, Node) else str(part) for part in rest)
            return f"({' '.join([f'continuous_{tree.kind}', near, of_number(first), *others])})"

        return f"continuous_degree (L := {self.frame.main}) {near} {of_number(self.formula(value))}"

    def _by_composed_on_one_side(
        self, fact: Fact, outer: Fact, inner: Fact, direction: Fact
    ) -> str:
        side, near = inner.statement.data, self._nearness(inner.statement)
        theorem = self._using(f"composed_from_{outer.statement.data} {near}", outer, inner)
        keeps = self.prove(direction)
        return _inferred(f"{theorem} fun _ => beside_{side} _ fun _ => {keeps} _ _")

    def _by_one_sided(self, fact: Fact, continuity: Fact, side: str) -> str:
        if fact.statement.args[0].sort is Sort.UNARY:
            return self._using(f"{side}_of_joint", continuity)
        return f"fun _ => {side}_of_joint (continuous_section {self._of_pairs(continuity)} _)"

    def _by_two_sided(self, fact: Fact, left: Fact, right: Fact) -> str:
        return self._using("two_sided", left, right)

    def _by_sectionwise(self, fact: Fact, statement: Term) -> str:
        return "⟨id, id⟩"

    def _by_agreeing(self, fact: Fact, f: Term, equal: Fact, continuity: Fact) -> str:
        other = terms.fresh(f.sort)
        predicate = terms.abstraction([other], terms.continuous(other, fact.statement.data))
        pointwise = "funext fun _ => " * len(f.sort.arguments)
        equation = f"({pointwise}Eq.symm ({self.prove(equal)}{' _' * len(f.sort.arguments)}))"
        sides = f"(a := {self(continuity.statement.args[0])}) (b := {self(f)})"
        return self._using(f"rewritten{self.atoms(predicate)} {sides} {equation}", continuity)

    def _by_separately_continuous(self, fact: Fact, f: Term, *facts: Fact) -> str:
        theorem = f"separately_continuous_{_way(f, facts[-1])} {self._density()}"
        return self._using(theorem, f, *facts)

    def _by_without_gaps(self, fact: Fact, f: Term, direction: Fact, onto: Fact) -> str:
        theorem = f"without_gaps_{_way(f, direction)} {self._density()}"
        return self._using(theorem, f, direction, onto)

    def _by_without_jumps(self, fact: Fact, statement: Term, direction: Fact, bounded: Fact) -> str:
        (f,) = statement.args
        theorem = f"{statement.data}_without_jumps_{_way(f, direction)}"
        return self._using(theorem, f, direction, bounded)


def _way(f: Term, direction: Fact) -> str:
    return "rising" if direction.statement is monotony(f, True) else "falling"


def _inferred(proof: str) -> str:
    """The proof with no expected type, so that Lean reads the maps off its arguments."""
    return f"({proof} :)"
