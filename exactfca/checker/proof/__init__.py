"""Proof for contexts of every size.

Trusted: `kernel` (the rules), `encoding`, `quantified`, `analysis` and `solving` (what a solver
is asked), `meaning`, `setting`, and the final check in `prover`. The rest only searches.
"""

from exactfca.checker.proof.certificates import recheck
from exactfca.checker.proof.evidence import Proof
from exactfca.checker.proof.outline import Step
from exactfca.checker.proof.prover import EFFORTS, Hint, Prover, contradiction

__all__ = ["EFFORTS", "Hint", "Proof", "Prover", "Step", "contradiction", "recheck"]
