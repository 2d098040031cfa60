"""Formulas as SMT-LIB text, and the call to z3 with exact values back."""

import weakref
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import accumulate, chain, count, islice, pairwise, takewhile
from typing import Any, ClassVar

import sympy
from sympy import Expr, Rational, S

from exactfca.errors import OutOfTime, Undecided
from exactfca.numbers.degrees import InternalSymbol, simple_fractions
from exactfca.runtime import deadline
from exactfca.runtime.workers import Stopped, Worker, worker_for

# No procedure is always the quickest, so they take turns: a tactic and its share of the time.
Turns = Iterable[tuple[str | None, float]]

FIRST_STEPS = 400_000
STARTS = 20
PREFERENCE_SECONDS = 0.5
VALUE_SECONDS = 60
# The numbers of steps from 0 to 1 on which values count as simple.
GRIDS = (1, 2, 3, 4, 5, 6, 8, 10)
_CONNECTIVES = {
    sympy.Add: "+",
    sympy.And: "and",
    sympy.Or: "or",
    sympy.Not: "not",
    sympy.Implies: "=>",
    sympy.Xor: "xor",
    sympy.ITE: "ite",
    sympy.Eq: "=",
    sympy.Ne: "distinct",
    sympy.Le: "<=",
    sympy.Lt: "<",
    sympy.Ge: ">=",
    sympy.Gt: ">",
}


def call(function: str, *args: str) -> str:
    """An application in SMT-LIB; a constant when there are no arguments."""
    return f"({function} {' '.join(args)})" if args else function


def numeral(value: Rational) -> str:
    text = f"{abs(value.p)}.0" if value.q == 1 else f"(/ {abs(value.p)}.0 {value.q}.0)"
    return f"(- {text})" if value.p < 0 else text


class Script:
    """SMT-LIB lines over the reals. Each root becomes a constant with its defining property.

    Division is total in SMT-LIB, so only formulas known to be defined mean what they say.
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.is_linear = True
        # How long a chain of instances of quantifiers z3 may follow, if not its default.
        self.depth: int | None = None
        self._roots: dict[Any, str] = {}

    def __str__(self) -> str:
        return "\n".join(self.lines) + "\n"

    def declare(self, name: str) -> str:
        self.lines.append(f"(declare-fun {name} () Real)")
        return name

    def require(self, condition: str) -> None:
        self.lines.append(f"(assert {condition})")

    def formula(self, e: Any, names: Mapping[Any, str]) -> str:
        """The text of a formula or condition; Undecided if it is not algebraic."""
        if e in names:
            return names[e]
        if e is S.true or e is S.false:
            return "true" if e else "false"
        if e.is_Rational:
            return numeral(e)
        if isinstance(e, sympy.CRootOf):
            return self._algebraic(e)
        if isinstance(e, sympy.Piecewise):
            text = self.formula(e.args[-1].expr, names)
            for value, holds in reversed(e.args[:-1]):
                text = call("ite", self.formula(holds, names), self.formula(value, names), text)
            return text
        if e.is_Mul or (e.is_Pow and e.exp.is_Rational):
            return self._quotient(e, names)
        args = [self.formula(arg, names) for arg in e.args]
        if isinstance(e, sympy.Min | sympy.Max):
            relation = "<=" if isinstance(e, sympy.Min) else ">="
            text = args[0]
            for arg in args[1:]:
                text = f"(let ((u! {text}) (v! {arg})) (ite ({relation} u! v!) u! v!))"
            return text
        if isinstance(e, sympy.Abs):
            return f"(let ((u! {args[0]})) (ite (<= 0.0 u!) u! (- u!)))"
        if e.func in _CONNECTIVES:
            return call(_CONNECTIVES[e.func], *args)
        raise Undecided(f"{e} is not algebraic")

    def _quotient(self, e: Expr, names: Mapping[Any, str]) -> str:
        above: list[str] = []
        below: list[str] = []
        for factor in sympy.Mul.make_args(e):
            if factor.is_Pow and factor.exp.is_Rational and factor not in names:
                self.is_linear = False
                base = self._root(self.formula(factor.base, names), factor.exp.q)
                (above if factor.exp.p > 0 else below).extend([base] * abs(factor.exp.p))
            else:
                above.append(self.formula(factor, names))
        self.is_linear &= e.is_Mul and len(e.args) == 2 and e.args[0].is_Rational
        return call("/", _product(above), _product(below)) if below else _product(above)

    def _root(self, radicand: str, degree: int) -> str:
        if degree == 1:
            return radicand
        if (radicand, degree) not in self._roots:
            root = self._roots[radicand, degree] = self.declare(f"root!{len(self._roots)}")
            power = _product([root] * degree)
            self.require(f"(and (>= {root} 0.0) (=> (>= {radicand} 0.0) (= {power} {radicand})))")
        return self._roots[radicand, degree]

    def _algebraic(self, number: sympy.CRootOf) -> str:
        if number not in self._roots:
            root = self._roots[number] = self.declare(f"root!{len(self._roots)}")
            (low, high), _ = number.poly.intervals()[number.index]
            value = self.formula(number.poly.as_expr(), {number.poly.gen: root})
            self.require(f"(and (= {value} 0.0) (<= {numeral(low)} {root} {numeral(high)}))")
        return self._roots[number]


def _product(factors: list[str]) -> str:
    return call("*", *factors) if len(factors) > 1 else factors[0] if factors else "1.0"


def z3_worker() -> Worker:
    """This thread's worker for z3, started if there is none."""
    return worker_for("z3", "exactfca.solvers.z3_calls")


class _Held:
    """Stands for an object in z3's process, which is freed there when this one is."""

    _keys = count()
    _unused: ClassVar[MutableMapping[Worker, list[int]]] = weakref.WeakKeyDictionary()

    def __init__(self) -> None:
        self.key = next(self._keys)
        self._holder: Worker | None = None

    def held_by(self, worker: Worker) -> int:
        if worker is not self._holder:
            weakref.finalize(self, self._unused.setdefault(worker, []).append, self.key)
            self._holder = worker
        return self.key

    @classmethod
    def released(cls, worker: Worker) -> list[int]:
        """The keys that a worker may now forget; each is given once."""
        keys = cls._unused.get(worker, [])
        return [keys.pop() for _ in range(len(keys))]


def new_context() -> _Held:
    """A context of z3 for solvers to share; it takes longer to make than most questions do."""
    return _Held()


class Solver:
    """z3 on SMT-LIB text, under the deadline. With a context of its own, runs repeat exactly.

    z3 runs in a worker. The assertions are kept here too, for the next worker if that one is lost.
    """

    def __init__(
        self,
        text: str,
        *,
        tactic: str | None = None,
        context: _Held | None = None,
        **options: Any,
    ) -> None:
        self._tactic, self._context, self._options = tactic, context, options
        self._held = _Held()
        # Each edit is a method of z3's solver with its arguments.
        self._in_force: list[tuple[str, ...]] = [("from_string", text)]
        if tactic:
            # Outside a scope, a tactic that gives up leaves its own rewriting of the assertions.
            self._in_force.append(("push",))
        self._unsent: list[tuple[str, ...]] = []
        self._in_step: Worker | None = None
        self._with_model: Worker | None = None
        # The start is not charged to the first question.
        z3_worker()

    def satisfiable(
        self, seconds: float = 60, assuming: Iterable[str] = (), steps: int | None = None
    ) -> bool:
        """Whether the assertions have a model; Undecided if z3 gives up, as after `steps`."""
        deadline.tick()
        switches = list(assuming)
        with deadline.within(seconds):
            for options in self._starts(steps):
                if not (seconds := max(deadline.remaining(), 0)) and options.get("seed"):
                    break
                try:
                    answer, detail = self._check(seconds, switches, options)
                except Stopped as stop:
                    answer, detail = "unknown", str(stop)
                    break
                if answer != "unknown":
                    break
        if answer == "unknown":
            if deadline.remaining() < 0.01:
                raise OutOfTime
            raise Undecided(f"z3 gave up: {detail}")
        if answer == "sat":
            self._with_model = self._in_step
        else:
            self._core = set(detail)
        return bool(answer == "sat")

    def _check(self, seconds: float, switches: list[str], options: dict[str, Any]) -> Any:
        worker, recipe, edits = z3_worker(), None, self._unsent
        if worker is not self._in_step:
            shared = self._context and self._context.held_by(worker)
            recipe, edits = (shared, self._tactic, self._options), self._in_force
        # Until it has answered, it is not known which edits z3 has made.
        self._in_step, self._unsent = None, []
        key, limits = self._held.held_by(worker), {"timeout": int(1000 * seconds) + 1, **options}
        unused = _Held.released(worker)
        reply = worker.call(seconds, "check", key, recipe, edits, switches, limits, unused)
        self._in_step = worker
        return reply

    def _edit(self, *edits: tuple[str, ...]) -> None:
        self._in_force += edits
        self._unsent += edits

    def _starts(self, most: int | None) -> list[dict[str, Any]]:
        """nlsat may take a moment or an age, by the order of the variables; so it tries several."""
        if self._tactic != "qfnra-nlsat":
            return [{"rlimit": most}] if most else [{}]
        steps = [*(int(FIRST_STEPS * 1.4**k) for k in range(STARTS - 1)), 0]
        if most:
            ends = [*takewhile(most.__gt__, accumulate(steps[:-1])), most]
            steps = [end - start for start, end in pairwise([0, *ends])]
        return [{"rlimit": n, "seed": k, "shuffle_vars": k > 0} for k, n in enumerate(steps)]

    def core(self) -> set[str]:
        """Those of the Booleans given as `assuming` that the last refutation used."""
        return self._core

    def require(self, condition: str) -> None:
        self._edit(("from_string", f"(assert {condition})"))

    @contextmanager
    def reading(self, text: str) -> Iterator[None]:
        """More declarations and assertions, which are forgotten afterwards."""
        before = len(self._in_force)
        self._edit(("push",), ("from_string", f"(push){text}"))
        try:
            yield
        finally:
            del self._in_force[before:]
            self._unsent += [("from_string", "(pop)"), ("pop",)]

    def supposing(self, condition: str) -> AbstractContextManager[None]:
        return self.reading(f"(assert {condition})")

    def keep_if_possible(self, condition: str) -> bool:
        """Add the condition if the assertions stay satisfiable with it."""
        try:
            with self.supposing(condition):
                possible = self.satisfiable(PREFERENCE_SECONDS)
        except Undecided:
            return False
        if possible:
            self.require(condition)
        return possible

    def value(self, name: str) -> Expr:
        """The exact value of a real constant in the last model."""
        assert self._with_model
        fractions, root = self._with_model.call(VALUE_SECONDS, "value", self._held.key, name)
        numbers = [Rational(*fraction) for fraction in fractions]
        if root is None:
            return numbers[0]
        return list(dict.fromkeys(sympy.Poly(numbers, InternalSymbol("z")).real_roots()))[root]

    def simplest(self, names: Iterable[str]) -> dict[str, Expr]:
        """Values from a model that is as simple as z3 can make it; call once it is satisfiable.

        All values go on the coarsest grid that allows it; then each in turn takes the simplest
        fraction that it can. An irrational value stays where no rational will do.
        """
        names = list(names)
        for steps in GRIDS if names else ():
            grid = [Rational(k, steps) for k in range(steps + 1)]
            if self.keep_if_possible(call("and", "true", *(_among(n, grid) for n in names))):
                break
        for name in names:
            found = self.value(name)
            for candidate in chain(islice(simple_fractions(), 13), approximations(found)):
                if self.keep_if_possible(_among(name, [candidate])):
                    break
        return {name: self.value(name) for name in names}


def solved(script: Script, turns: Turns, seconds: float, context: Any = None) -> Solver | None:
    """A solver with a model, or None if it is proved that there is none."""
    for tactic, share in turns:
        solver = Solver(str(script), tactic=tactic, context=context)
        with suppress(Undecided):
            return solver if solver.satisfiable(share * seconds) else None
    raise Undecided(f"z3 gave up on [0,1] after {seconds:g} s")


def _among(name: str, values: list[Rational]) -> str:
    return call("or", "false", *(f"(= {name} {numeral(value)})" for value in values))


def approximations(value: Expr) -> list[Rational]:
    """Fractions near a number, simplest first; they are only candidates."""
    near = value if value.is_Rational else Rational(str(value.evalf(30)))
    bounds = [1, 2, 4, 10, *(2**k for k in range(4, 40, 2))]
    return list(dict.fromkeys([*(near.limit_denominator(bound) for bound in bounds), near]))
