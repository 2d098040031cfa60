"""Property-oriented and object-oriented concepts, which come from rough set theory.

Property-oriented concepts pair `possible_attributes` with `necessary_objects`, and
object-oriented concepts pair `necessary_attributes` with `possible_objects`.
"""

from exactfca import (
    AttributeSet,
    Context,
    Degree,
    Implication,
    ObjectSet,
    assume,
    claim,
    forall,
    iff,
    inf,
    residuated,
    subsethood,
    sup,
)


def possible_attributes(R, A, I):
    """The degree to which some object of A has y."""
    return R.attribute_set(lambda y: sup(R.objects, lambda x: I.tnorm(A[x], R[x, y])))


def necessary_objects(R, B, I):
    """The degree to which every attribute of x is in B."""
    return R.object_set(lambda x: inf(R.attributes, lambda y: I(R[x, y], B[y])))


def necessary_attributes(R, A, I):
    """The degree to which every object that has y is in A."""
    return R.attribute_set(lambda y: inf(R.objects, lambda x: I(R[x, y], A[x])))


def possible_objects(R, B, I):
    """The degree to which x has some attribute of B."""
    return R.object_set(lambda x: sup(R.attributes, lambda y: I.tnorm(B[y], R[x, y])))


def upper(R, A, I):
    """The upper approximation of A: its property-oriented extent."""
    return necessary_objects(R, possible_attributes(R, A, I), I)


def lower(R, A, I):
    """The lower approximation of A: its object-oriented extent."""
    return possible_objects(R, necessary_attributes(R, A, I), I)


@claim
def property_oriented_adjunction(R: Context, A: ObjectSet, B: AttributeSet, I: Implication):
    """Possibility and necessity form a graded isotone Galois connection."""
    assume(residuated=residuated(I))
    possible, necessary = possible_attributes(R, A, I), necessary_objects(R, B, I)
    return subsethood(possible, B, I) == subsethood(A, necessary, I)


@claim
def object_oriented_adjunction(R: Context, A: ObjectSet, B: AttributeSet, I: Implication):
    """The same connection, from the attributes to the objects."""
    assume(residuated=residuated(I))
    return iff(possible_objects(R, B, I) <= A, necessary_attributes(R, A, I) >= B)


@claim
def approximations_enclose_set(R: Context, A: ObjectSet, I: Implication):
    """A set lies between its lower and its upper approximation."""
    assume(residuated=residuated(I))
    return (lower(R, A, I) <= A) & (upper(R, A, I) >= A)


@claim
def possibility_of_upper(R: Context, A: ObjectSet, I: Implication):
    """A set and its upper approximation make the same attributes possible."""
    assume(residuated=residuated(I))
    return possible_attributes(R, upper(R, A, I), I) == possible_attributes(R, A, I)


@claim
def lower_is_idempotent(R: Context, A: ObjectSet, I: Implication):
    """A lower approximation is its own lower approximation."""
    assume(residuated=residuated(I))
    return lower(R, lower(R, A, I), I) == lower(R, A, I)


@claim
def possibility_of_union(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """Possibility preserves unions."""
    assume(residuated=residuated(I))
    separately = possible_attributes(R, A, I) | possible_attributes(R, C, I)
    return possible_attributes(R, A | C, I) == separately


@claim
def negation_of_possibility(R: Context, A: ObjectSet, I: Implication):
    """What is not possible for A is necessary for its complement."""
    assume(residuated=residuated(I))
    return I(possible_attributes(R, A, I), 0) == necessary_attributes(R, I(A, 0), I)


@claim
def necessity_by_complements(R: Context, B: AttributeSet, I: Implication):
    """When two negations cancel, necessity is derivation in the complement of the context."""
    assume(residuated=residuated(I), involutive=forall(Degree, lambda a: I(I(a, 0), 0) == a))
    return necessary_objects(R, B, I) == I(R, 0).down(I(B, 0), I)


@claim(expect="refuted")
def necessity_by_any_complements(R: Context, B: AttributeSet, I: Implication):
    """The same, for any residuated implication."""
    assume(residuated=residuated(I))
    return necessary_objects(R, B, I) == I(R, 0).down(I(B, 0), I)


@claim(expect="refuted")
def possibility_of_intersection(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    """Possibility preserves intersections."""
    assume(residuated=residuated(I))
    separately = possible_attributes(R, A, I) & possible_attributes(R, C, I)
    return possible_attributes(R, A & C, I) == separately


@claim(expect="refuted")
def upper_of_lower(R: Context, A: ObjectSet, I: Implication):
    """A lower approximation is its own upper approximation."""
    assume(residuated=residuated(I))
    return upper(R, lower(R, A, I), I) == lower(R, A, I)
