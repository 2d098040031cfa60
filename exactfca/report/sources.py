"""Claims as the Python that states them."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from keyword import iskeyword
from typing import Any

import sympy

import exactfca
from exactfca.algebra.traced import tracing
from exactfca.claims import kinds, laws, structures
from exactfca.claims.claim import Claim
from exactfca.claims.problem import Problem
from exactfca.claims.stand_ins import is_operator_type, stand_in_for
from exactfca.errors import InputError
from exactfca.logic import idioms, terms
from exactfca.logic.builtins import Builtin
from exactfca.logic.letters import letters_for
from exactfca.logic.terms import Op, Sort, Term
from exactfca.refuter.replay import known_name

_PUBLIC: list[str] = vars(exactfca)["__all__"]
_INFIX = {Op.MEET: "&", Op.JOIN: "|", Op.LE: "<=", Op.EQ: "==", Op.AND: "&", Op.OR: "|"}
_ARITHMETIC = {sympy.Add: "+", sympy.Mul: "*", sympy.Pow: "**", sympy.Min: "&", sympy.Max: "|"}
_CALLS = {
    Builtin.UP: "{}.up({}, {})",
    Builtin.DOWN: "{}.down({}, {})",
    Builtin.CONVERSE: "{}.T",
    Builtin.TNORM: "{}.tnorm",
    Builtin.SUBSETHOOD: "subsethood({}, {}, {})",
    Builtin.COMPOSE: "compose({}, {}, {})",
    Builtin.SUBPRODUCT: "subproduct({}, {}, {})",
    Builtin.SUPERPRODUCT: "superproduct({}, {}, {})",
    Builtin.CRISP: "crisp({})",
    Builtin.NONEMPTY: "nonempty({})",
}
_TYPES = {
    Sort.DEGREE: "Degree",
    Sort.OBJECT: "Object",
    Sort.ATTRIBUTE: "Attribute",
    Sort.OBJECT_SET: "ObjectSet",
    Sort.ATTRIBUTE_SET: "AttributeSet",
    Sort.CONTEXT: "Context",
}


class _NoUniverse(Exception):
    """No set or relation in scope has the objects, or the attributes."""


def claims_file(heading: str, claims: Sequence[tuple[Claim, Problem]]) -> str:
    """The source of a file with these claims, and the definitions that they use."""
    taken = {name for claim, _ in claims for name in (claim.name, *claim.kinds)}
    writer = _Writer(taken)
    stated = [writer.claim(claim, problem) for claim, problem in claims]
    body = "\n\n\n".join(filter(None, ["\n".join(writer.constants), *writer.definitions, *stated]))
    used = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    names = "".join(f"    {name},\n" for name in sorted(used & {*_PUBLIC}))
    imports = f"from exactfca import (\n{names})" if names else ""
    gap = "" if writer.constants else "\n"
    return f"# {' '.join(heading.split())}\n\n{imports}\n\n{gap}{body}".rstrip() + "\n"


def _tidy(expression: str) -> str:
    return ast.unparse(ast.parse(expression))


class _Writer:
    def __init__(self, taken: set[str]) -> None:
        self.taken = {*taken, *_PUBLIC}
        self.constants: list[str] = []
        self.definitions: list[str] = []
        self.globals: dict[Any, str] = {}
        self.scope: dict[Term, str] = {}

    def claim(self, claim: Claim, problem: Problem) -> str:
        free = {name: term for name, term in problem.parameters.items() if name not in claim.bound}
        heading = [f"{name}: {self._kind(claim.kinds[name])}" for name in free]
        self.scope = {term: name for name, term in free.items()}
        try:
            body = self._body(problem)
        except _NoUniverse:
            name = _unused("RQP", {*free, *self.globals.values()})
            self.scope[terms.fresh(Sort.CONTEXT)] = name
            heading, body = [f"{name}: Context", *heading], self._body(problem)
        domain = problem.domain
        lattice = repr(domain) if isinstance(domain, str) else self._lattice(domain)
        mark = "@claim" if domain == "chain" else f"@claim(lattice={lattice})"
        return "\n    ".join([f"{mark}\ndef {claim.name}({', '.join(heading)}):", *body])

    def _lattice(self, lattice: Any) -> str:
        return self._constant(lattice, "L", repr(lattice))

    def _body(self, problem: Problem) -> list[str]:
        lines = []
        for name, hypothesis in problem.hypotheses.items():
            statement = self(problem.written[hypothesis])
            is_name = name.isidentifier() and not iskeyword(name)
            named = f"{name}={statement}" if is_name else f"**{{{name!r}: {statement}}}"
            lines.append(f"assume({statement if statement.startswith(f'{name}(') else named})")
        return [*map(_tidy, lines), f"return {_tidy(self(problem.written[problem.goal]))}"]

    def _global(self, key: Any, wanted: str) -> str:
        is_name = wanted.isidentifier() and not iskeyword(wanted)
        self.globals[key] = name = _unused([wanted if is_name else "given"], self.taken)
        self.taken.add(name)
        return name

    def _constant(self, key: Any, wanted: str, value: str) -> str:
        if key not in self.globals:
            self.constants.append(f"{self._global(key, wanted)} = {value}")
        return self.globals[key]

    def _kind(self, kind: Any) -> str:
        if isinstance(kind, kinds.MapKind):
            return f"Map[{', '.join(map(self._kind, (*kind.arguments, kind.result)))}]"
        return kind.__name__ if is_operator_type(kind) else self._type(kind.sort)

    def _type(self, sort: Sort) -> str:
        if sort in _TYPES:
            return _TYPES[sort]
        if not sort.arguments:
            return f"{'Point' if sort.is_universe else 'Degree'}[{self._base(sort)}]"
        if not sort.is_relation:
            return f"Map[{', '.join(map(self._type, (*sort.arguments, sort.codomain)))}]"
        return self._relations(sort)

    def _relations(self, sort: Sort) -> str:
        bases = [self._base(base) for base in sort.bases() if base is not Sort.DEGREE]
        return f"{'Relation' if sort.arguments[1:] else 'FuzzySet'}[{', '.join(bases)}]"

    def _base(self, sort: Sort) -> str:
        if sort.name:
            making = "Universe" if sort.is_universe else "Lattice"
            return self._constant(sort, sort.name, f"{making}({sort.name!r})")
        for term, name in self.scope.items():
            if term.sort.is_relation and sort in term.sort.arguments:
                if term.sort is Sort.CONTEXT:
                    return f"{name}.{sort.role}"
                return f"{name}.universes[{term.sort.arguments.index(sort)}]"
        raise _NoUniverse

    @contextmanager
    def _binding(self, sorts: Sequence[Sort], wanted: Sequence[Any] = ()) -> Iterator[list[Term]]:
        outer, self.scope = self.scope, dict(self.scope)
        try:
            for place, sort in enumerate(sorts):
                own = [name for name in wanted[place : place + 1] if isinstance(name, str)]
                taken = {*self.scope.values(), *self.globals.values(), *_PUBLIC}
                name = _unused([*own, *letters_for(sort)], taken)
                self.scope[terms.fresh(sort)] = name
            yield [*self.scope][len(outer) :]
        finally:
            self.scope = outer

    def _lambda(self, bound: Sequence[Term], body: Term) -> str:
        return f"lambda {', '.join(map(self, bound))}: {self(body)}"

    def __call__(self, term: Term) -> str:
        """An expression that needs no further brackets."""
        if term in self.scope:
            return self.scope[term]
        op, args = idioms.operation(term)
        if op is Op.AND and len(args) == 2 and idioms.is_converse(*args):
            return f"iff({', '.join(map(self, args[0].args))})"
        if op in _INFIX:
            return f"({f' {_INFIX[op]} '.join(map(self, args))})"
        match op:
            case Op.VARIABLE:
                return str(term.data)
            case Op.CONSTANT if term.sort is Sort.TRUTH or term.data in (0, 1):
                return str(term.data)
            case Op.CONSTANT:
                return repr(str(term.data))
            case Op.NOT:
                return f"(~{self(args[0])})"
            case Op.IMPLIES | Op.ITE:
                return f"{'where' if op is Op.ITE else op}({', '.join(map(self, args))})"
            case Op.INF | Op.SUP | Op.FORALL | Op.EXISTS:
                over = self._base(term.data) if term.data.is_universe else self._type(term.data)
                with self._binding([term.data]) as bound:
                    return f"{op}({over}, {self._lambda(bound, term.at(*bound))})"
            case Op.LAMBDA:
                return self._function(term)
            case Op.APPLY | Op.DEFINED:
                return self._application(term)
            case Op.NAMED:
                name = _shipped_law(term)
                return f"{name}({', '.join(map(self, args[1:]))})" if name else self(args[0])
            case Op.TNORM:
                return f"{self(args[0])}.tnorm"
            case Op.GIVEN:
                return self._operator(term.data)
            case Op.LABEL if all(end.op is Op.CONSTANT for end in args):
                return self._constant(term, "label", f"Label({', '.join(map(self, args))})")
            case Op.RELATION if found := idioms.comparison(term):
                sides = (self._arithmetic(side, args) for side in found[1:])
                return f"({f' {_INFIX[found[0]]} '.join(sides)})"
        raise InputError(f"{term} has no spelling in Python")

    def _operator(self, operator: Any) -> str:
        name, making = known_name(operator), type(operator).__name__
        if name and operator.table is None:
            return name.replace(".tnorm", ".adjoint")
        value = f"{making}({str(operator.formula)!r})" if operator.table is None else repr(operator)
        return self._constant(operator, operator.name or letters_for(operator.sort)[1], value)

    def _arithmetic(self, formula: Any, args: Sequence[Term]) -> str:
        def write(part: Any) -> str:
            if part.is_Symbol:
                return self(args[terms.symbols(len(args)).index(part)])
            if part.is_number:
                return f"({part})" if part.is_Integer else repr(str(part))
            if type(part) in _ARITHMETIC:
                text = f" {_ARITHMETIC[type(part)]} ".join(map(write, part.args))
                return f"({text.replace(' + ((-1) * ', ' - (') if part.is_Add else text})"
            if isinstance(part, sympy.Abs):
                return f"abs({write(part.args[0])})"
            raise InputError(f"{part} has no spelling in Python")

        return write(formula)

    def _function(self, function: Term) -> str:
        sort = function.sort
        with self._binding(sort.arguments) as bound:
            cell = terms.apply(function, *bound)
            if not sort.is_relation:
                return f"{self._type(sort)}({self._lambda(bound, cell)})"
            if idioms.is_section(cell, bound) and cell.args[0].sort.is_relation:
                places = (":" if arg in bound else self(arg) for arg in cell.args[1:])
                if any(arg not in bound for arg in cell.args[1:]):
                    return f"{self(cell.args[0])}[{', '.join(places)}]"
            if pairs := idioms.graded_points(cell, bound):
                cells = ", ".join(f"{self(point)}: {self(degree)}" for point, degree in pairs)
                return f"{self._maker(sort)}({{{cells}}})"
            if (sets := idioms.sets_in(cell, bound)) and not _has_arithmetic(cell, sets):
                self.scope |= {
                    part: self(whole) for part, whole in sets.items() if part is not cell
                }
                if cell not in sets:
                    return self(cell)
            return f"{self._maker(sort)}({self._lambda(bound, cell)})"

    def _maker(self, sort: Sort) -> str:
        context = next((n for term, n in self.scope.items() if term.sort is Sort.CONTEXT), None)
        if context and sort in _TYPES:
            return f"{context}.{sort.noun.replace(' ', '_')}"
        return self._relations(sort)

    def _application(self, term: Term) -> str:
        head, args = terms.head_of(term), term.args[1:] if term.op is Op.APPLY else ()
        if head.op is Op.GIVEN and head.data.is_arithmetic:
            return self._arithmetic(head.data.written, args)
        count = idioms.arity(head) if head.op is Op.DEFINED else 0
        if head.op is not Op.DEFINED:
            text = self(head)
        elif len(args) >= count and (template := self._template(head)):
            text = template.format(*map(self, args[:count]))
        else:
            return self(terms.apply(head.args[0], *args))
        if rest := [*map(self, args[count:])]:
            is_indexed = head.sort.after(count).is_relation
            rest += [":"] * len(term.sort.arguments) * is_indexed
            return text + ("[{}]" if is_indexed else "({})").format(", ".join(rest))
        return text

    def _template(self, head: Term) -> str | None:
        """The call of a definition, with a place for each argument; None to write it out."""
        if not isinstance(head.data, idioms.Signature):
            return _CALLS.get(head.data)
        if terms.free_variables(head):
            return None
        count = len(head.data.parameters)
        if head not in self.globals:
            outer, self.scope = self.scope, {}
            try:
                with self._binding(head.sort.arguments[:count], head.data.parameters) as bound:
                    heading = ", ".join(map(self, bound))
                    body = _tidy(self(terms.apply(head.args[0], *bound)))
            except _NoUniverse:
                return None
            finally:
                self.scope = outer
            name = self._global(head, str(head.data))
            self.definitions.append(f"@definition\ndef {name}({heading}):\n    return {body}")
        return f"{self.globals[head]}({', '.join(['{}'] * count)})"


def _unused(wanted: Sequence[str], taken: set[str]) -> str:
    numbered = (f"{wanted[0]}{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (*wanted, *numbered) if name not in taken)


def _has_arithmetic(cell: Term, sets: dict[Term, Term]) -> bool:
    """Whether a cell does arithmetic on its sets, which Python cannot do to whole sets."""
    outside = terms.substitute(cell, {part: terms.fresh(part.sort) for part in sets})
    return any(t.op is Op.GIVEN and t.data.is_arithmetic for t in terms.subterms(outside))


def _shipped_law(statement: Term) -> str | None:
    """The name in Python of the law, if a shipped one of its name says just this."""
    name, heads = statement.data, statement.args[1:]
    for home in (laws, structures):
        if isinstance(law := getattr(home, name, None), Claim):
            token = tracing.set(True)
            try:
                given = (
                    head.data if head.op is Op.GIVEN else stand_in_for(head, kind)
                    for head, kind in zip(heads, law.kinds.values(), strict=False)
                )
                with suppress(InputError):
                    if law(*given).term is statement:
                        prefix = home.__name__.rpartition(".")[2]
                        return name if name in _PUBLIC else f"{prefix}.{name}"
            finally:
                tracing.reset(token)
    return None
