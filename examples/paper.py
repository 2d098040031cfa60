"""Examples 1 to 3, Remark 1 and the closing query of the paper, computed exactly.

C. Alcalde, A. Burusco, R. Fuentes-González, "L-Fuzzy Concepts and linguistic variables in
knowledge acquisition processes", CEUR-WS Vol. 672.
"""

from pathlib import Path

from exactfca import STANDARD_LABELS, Chain, Context, lukasiewicz

L = Chain(11)
I = lukasiewicz
R = Context.read(Path(__file__).with_name("table1.csv"), L)
low, medium_low, high = (STANDARD_LABELS[name].on(L) for name in ("low", "medium-low", "high"))


def show(title, concept):
    print(f"  {title}\n    extent {concept.extent}\n    intent {concept.intent}")


print(f"Table 1\n{R}\n\nExample 1: the concepts derived from two sets")
show("from x1, x3", R.concept(R.object_set({"x1": 1, "x3": 1}), I))
show("from y2, y4", R.concept(R.attribute_set({"y2": 1, "y4": 1}), I))

print("\nExample 2: basic points")
for name, context in (("R", R), ("R_high", high(R))):
    show(f"in {name}, from x5", context.concept(context.object_set({"x5": 1}), I))
    show(f"in {name}, from y1", context.concept(context.attribute_set({"y1": 1}), I))

print("\nExample 3: a crisp set and an increasing label")
crisp = R.object_set({"x2": 1, "x5": 1})
show("in R, from x2, x5", R.concept(crisp, I))
show("in R_high, from x2, x5", high(R).concept(crisp, I))

print("\nRemark 1: neither hypothesis of Proposition 2 can be dropped")
graded = R.object_set({"x2": "1/2", "x5": 1})
for title, t, A in (
    ("medium-low is not increasing; A = {x2, x5}", medium_low, crisp),
    ("A = {x2: 1/2, x5} is not crisp; the label is high", high, graded),
):
    print(f"  {title}")
    print(f"    up(A) in R      {R.up(A, I)}")
    print(f"    t(up(A) in R)   {t(R.up(A, I))}")
    print(f"    up(A) in R_t    {t(R).up(A, I)}")

print("\nThe closing example: y1 and y3 low, y2 and y4 high")
show("in R_low, from y1, y3", low(R).concept(R.attribute_set({"y1": 1, "y3": 1}), I))
print(R.query({"y1": "low", "y2": "high", "y3": "low", "y4": "high"}, I))
