"""The calls to z3 and cvc5: formulas as SMT-LIB text in, exact values out."""
