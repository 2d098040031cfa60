"""Contexts, fuzzy sets, derivation, queries, concept lattices and bases."""
