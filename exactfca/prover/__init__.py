"""The searches for a proof. None is trusted: they make facts only through `exactfca.kernel`.

prover -> targets -> efforts -> tactics -> cases -> deduction -> sequents, witnesses
                                        -> saturation -> ground, or a solver
                                        -> theory -> store, formulas
"""

from exactfca.prover.certificates import recheck
from exactfca.prover.proofs import Proof
from exactfca.prover.prover import EFFORTS, Prover, contradiction

__all__ = ["EFFORTS", "Proof", "Prover", "contradiction", "recheck"]
