"""The finite-model engine: every table on a finite lattice that meets some laws.

laws -> grounding (nodes) -> constraints -> ordering -> search (kernel, native), or merging

T-norms that meet no further law need none of that: `monoids` finds them directly.
"""

from exactfca.counting.laws import as_law, count_residuated
from exactfca.counting.search import TableProblem
from exactfca.counting.shapes import lattices

__all__ = ["TableProblem", "as_law", "count_residuated", "lattices"]
