"""The claim language once more, on arrays: a claim's own Python runs on many cases at once.

Nothing is traced, so this shares neither terms nor an evaluator with the checker. The last axis
of an array counts the cases, and each enclosing binder adds one in front.
"""

import inspect
import operator
from functools import cache, partial, reduce
from types import FunctionType, ModuleType

import numpy as np

import exactfca
from exactfca import Claim, laws
from exactfca.algebra.operators import Operator
from exactfca.errors import Undecided
from soundness.worlds import Beyond, fraction

NO, PERHAPS, YES = 0, 1, 2
RANGES = {exactfca.Object: "X", exactfca.Attribute: "Y", exactfca.Degree: "L"}


class Truth:
    def __init__(self, values):
        self.values = np.asarray(values)

    @staticmethod
    def of(flags):
        return Truth(np.asarray(flags, np.int8) * YES)

    def __and__(self, other):
        return Truth(np.minimum(self.values, other.values))

    def __or__(self, other):
        return Truth(np.maximum(self.values, other.values))

    def __invert__(self):
        return Truth(YES - self.values)

    def __eq__(self, other):
        return (~self | other) & (~other | self)


class Point:
    __hash__ = object.__hash__

    def __init__(self, values):
        self.values = values

    def __eq__(self, other):
        return Truth.of(self.values == other.values)

    def __ne__(self, other):
        return ~(self == other)


class Ordered:
    def __ne__(self, other):
        return ~(self == other)

    def __lt__(self, other):
        return (self <= other) & (self != other)

    def __gt__(self, other):
        return (self >= other) & (self != other)


def _combining(on_degrees, on_numbers, is_comparison=False):
    def method(self, other):
        if isinstance(other, Map):
            return NotImplemented
        reading = self.reading
        if on_degrees and not (self.is_number or getattr(other, "is_number", False) is True):
            values = on_degrees(reading.world, self.values, reading.degrees(other))
            return Truth.of(values) if is_comparison else Degree(reading, values)
        values = on_numbers(reading.numbers(self), reading.numbers(other))
        return Truth.of(values) if is_comparison else Degree(reading, values, is_number=True)

    return method


class Degree(Ordered):
    """Elements of the lattice, or the numbers that arithmetic on them gives."""

    def __init__(self, reading, values, is_number=False):
        self.reading, self.values, self.is_number = reading, np.asarray(values), is_number

    __and__ = __rand__ = _combining(lambda L, a, b: L.meet(a, b), np.minimum)
    __or__ = __ror__ = _combining(lambda L, a, b: L.join(a, b), np.maximum)
    __le__ = _combining(lambda L, a, b: L.le(a, b), operator.le, True)
    __ge__ = _combining(lambda L, a, b: L.le(b, a), operator.ge, True)
    __eq__ = _combining(lambda L, a, b: a == b, operator.eq, True)
    __add__ = __radd__ = _combining(None, operator.add)
    __mul__ = __rmul__ = _combining(None, operator.mul)
    __sub__ = _combining(None, operator.sub)
    __rsub__ = _combining(None, lambda a, b: b - a)


def _cellwise(function, is_comparison=False):
    def method(self, other):
        combined = Map.of(function, self, other)
        return combined.everywhere(combined.at) if is_comparison else combined

    return method


class Map(Ordered):
    """A set or a context."""

    objects, attributes = "X", "Y"

    def __init__(self, reading, universes, at):
        self.reading, self.universes, self.at = reading, universes, at
        self.universe = universes[0]

    @staticmethod
    def of(function, *args):
        def at(*points):
            return function(*(a.at(*points) if isinstance(a, Map) else a for a in args))

        like = next(each for each in args if isinstance(each, Map))
        return Map(like.reading, like.universes, at)

    def __getitem__(self, points):
        return self.at(*points) if isinstance(points, tuple) else self.at(points)

    __and__ = __rand__ = _cellwise(operator.and_)
    __or__ = __ror__ = _cellwise(operator.or_)
    __le__, __ge__ = _cellwise(operator.le, True), _cellwise(operator.ge, True)
    __eq__ = _cellwise(operator.eq, True)

    def map(self, function):
        return Map.of(lambda a: self.reading.degree(function(a)), self)

    def everywhere(self, test):
        return self.reading.over(self.universes, test, operator.and_)

    def _set(self, universe, given):
        def listed(point):
            value = 0
            for named, degree in given.items():
                value = self.reading.where(point == named, degree, value)
            return value

        at = given if callable(given) else listed
        return Map(self.reading, universe, lambda point: self.reading.degree(at(point)))

    def object_set(self, given):
        return self._set("X", given)

    def attribute_set(self, given):
        return self._set("Y", given)

    def up(self, A, I):
        return self._set("Y", lambda y: self.reading.inf("X", lambda x: I(A[x], self[x, y])))

    def down(self, B, I):
        return self._set("X", lambda x: self.reading.inf("Y", lambda y: I(B[y], self[x, y])))

    def concept(self, start, I):
        if start.universe == "X":
            return exactfca.Concept(self.down(self.up(start, I), I), self.up(start, I))
        return exactfca.Concept(self.down(start, I), self.up(self.down(start, I), I))


class Function:
    """An operator; `given` is the product's own, where it has one."""

    def __init__(self, reading, values_at, given=None, drawn=None, **core):
        self.reading, self.values_at, self.given, self.drawn = reading, values_at, given, drawn
        vars(self).update({end: Degree(reading, values) for end, values in core.items()})

    @staticmethod
    def from_pool(reading, kind, places):
        tables = reading.world.tables(kind)
        return Function(reading, lambda *point: tables[places, *point], drawn=(kind, places))

    def __call__(self, *args):
        if any(isinstance(each, Map) for each in args):
            return Map.of(self, *args)
        return Degree(self.reading, self.values_at(*map(self.reading.degrees, args)))

    @property
    def tnorm(self):
        reading = self.reading
        if not reading.world.is_finite:
            try:
                return reading.translate(self.given.adjoint)
            except Undecided as error:
                raise Beyond(error) from None

        def least(a, b):
            a, b = Degree(reading, a), Degree(reading, b)
            return reading.inf("L", lambda c: reading.where(b <= self(a, c), c, 1)).values

        return Function(reading, least)


class Reading:
    """One lattice and one size. With `trusts_grid`, a named law on [0,1] is judged on a grid."""

    def __init__(self, world, size, trusts_grid=False):
        self.world, self.trusts_grid = world, trusts_grid
        self.ranges = {"X": np.arange(size[0]), "Y": np.arange(size[1]), "L": world.grades}
        self.depth, self.assumed = 0, []

    def degrees(self, value):
        if not isinstance(value, Degree):
            return self.world.constant(value)
        return self.world.degrees(value.values) if value.is_number else value.values

    def degree(self, value):
        return Degree(self, self.degrees(value))

    def numbers(self, value):
        if not isinstance(value, Degree):
            return np.asarray(fraction(value), object)
        return value.values if value.is_number else self.world.numbers(value.values)

    def over(self, universes, body, combine, *chosen):
        if not universes:
            return body(*chosen)
        self.depth += 1
        values = self.ranges[universes[0]].reshape(-1, *[1] * self.depth)
        each = Degree(self, values) if universes[0] == "L" else Point(values)
        result = self.over(universes[1:], body, combine, *chosen, each)
        self.depth -= 1
        is_truth = isinstance(result, Truth)
        if result.values.ndim == values.ndim:
            parts = (Truth(v) if is_truth else Degree(self, v) for v in result.values)
            result = reduce(combine, parts)
        if universes[0] == "L" and not self.world.is_finite:
            if not is_truth:
                raise Beyond("an extremum over [0,1]")
            return combine(result, Truth(PERHAPS))
        return result

    def inf(self, universe, body):
        return self.over(universe, lambda point: self.degree(body(point)), operator.and_)

    def sup(self, universe, body):
        return self.over(universe, lambda point: self.degree(body(point)), operator.or_)

    def forall(self, universe, test, combine=operator.and_):
        return self.over(RANGES.get(universe, universe) * test.__code__.co_argcount, test, combine)

    def exists(self, universe, test):
        return self.forall(universe, test, operator.or_)

    def implies(self, p, q):
        return ~p | q

    def iff(self, p, q):
        return p == q

    def where(self, test, yes, no):
        if (test.values == PERHAPS).any():
            raise Beyond("a choice that depends on all of [0,1]")
        return Degree(self, np.where(test.values == YES, self.degrees(yes), self.degrees(no)))

    def subsethood(self, P, Q, I):
        implied = I(P, Q)
        return self.over(implied.universes, implied.at, operator.and_)

    def assume(self, *unnamed, **named):
        self.assumed += [*unnamed, *named.values()]

    def residuated(self, I):
        if self.world.is_finite:
            return self.translate(laws.residuation_axioms)(I)
        named = (laws.OP, laws.I2, laws.EP)
        return reduce(operator.and_, (self.translate(law)(I) for law in named))

    def RC(self, I):
        return Truth(YES if self.world.is_finite else PERHAPS)

    CONT = RC

    def run(self, claim, values):
        """Whether the hypotheses hold, and whether the conclusion does."""
        outer, self.assumed = self.assumed, []
        bound = {name: self.translate(value) for name, value in claim.bound.items()}
        goal = self.translate(claim.function)(**bound | values)
        assumed, self.assumed = self.assumed, outer
        return reduce(operator.and_, assumed, Truth(YES)), goal

    def _law(self, claim, *args, **named):
        is_of_degrees = {*[*claim.kinds.values()][1:]} <= {exactfca.Degree}
        if is_of_degrees and len(args) == 1 and not named and getattr(args[0], "drawn", None):
            kind, places = args[0].drawn
            return Truth(_on_pool(claim, self.world, kind)[places])
        return self.state(claim, *args, **named)

    def state(self, claim, *args, **named):
        if claim.function in (laws.residuated.function, laws.RC.function, laws.CONT.function):
            return getattr(self, claim.function.__name__)(*args)
        given = dict(zip(claim.kinds, args, strict=False)) | named
        rest = {n: RANGES[k] for n, k in claim.kinds.items() if n not in (*given, *claim.bound)}

        def holds(*values):
            return self.implies(*self.run(claim, given | dict(zip(rest, values, strict=True))))

        truth = self.over("".join(rest.values()), holds, operator.and_)
        is_trusted = self.trusts_grid and claim.function.__module__ == laws.__name__
        return Truth.of(truth.values != NO) if is_trusted else truth

    def translate(self, value):
        """What a name in a claim means here."""
        if isinstance(value, Claim):
            return partial(self._law, value)
        if isinstance(value, FunctionType):
            is_builtin = value.__module__.startswith(("exactfca.claims", "exactfca.fca"))
            if is_builtin and hasattr(self, value.__name__):
                return getattr(self, value.__name__)
            names = _Names(self, value.__globals__)
            return FunctionType(value.__code__, names, None, value.__defaults__, value.__closure__)
        if isinstance(value, ModuleType):
            return _Names(self, vars(value))
        if isinstance(value, Operator):
            core = zip("ab", getattr(value, "core", ()), strict=False)
            ends = {end: self.world.constant(number) for end, number in core}
            return Function(self, self.world.given(value), value, **ends)
        if inspect.isclass(value) and issubclass(value, Operator):
            return lambda *args: self.translate(value(*args))
        return value


@cache
def _on_pool(law, world, kind):
    """A law of one operator alone is judged once for each table, and not for each case."""
    reading, places = Reading(world, (1, 1)), np.arange(len(world.tables(kind)))
    truth = reading.state(law, Function.from_pool(reading, kind, places))
    return np.broadcast_to(truth.values, places.shape)


class _Names(dict):
    def __init__(self, reading, names):
        self.reading, self.names = reading, names

    def __missing__(self, name):
        self[name] = self.reading.translate(self.names[name])
        return self[name]

    def __getattr__(self, name):
        return self[name]
