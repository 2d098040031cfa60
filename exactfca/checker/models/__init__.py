"""The finite-model engine: every table on a finite lattice that meets some laws.

laws -> grounding (nodes) -> constraints -> ordering -> search (kernel, native), or merging
"""

from exactfca.checker.models.laws import as_law, count_residuated
from exactfca.checker.models.search import Problem
from exactfca.checker.models.shapes import lattices

__all__ = ["Problem", "as_law", "count_residuated", "lattices"]
