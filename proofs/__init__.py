"""Theorems of L-fuzzy Formal Concept Analysis, and known non-theorems, by topic."""
