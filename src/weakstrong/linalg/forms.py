"""Choose the fastest exact form of regularized least squares for the rows at hand."""

import numpy as np
from scipy import sparse

from weakstrong.linalg.dual import DualForm
from weakstrong.linalg.kernels import Kernel
from weakstrong.linalg.primal import PrimalForm
from weakstrong.linalg.rows import Rows
from weakstrong.linalg.spaces import KernelSpace
from weakstrong.linalg.sparse_space import SparseLinearSpace

# Wider dense rows start in the dual, and change to the primal once they have enough labels.
PRIMAL_FROM_THE_START = 128


def form_for(rows: Rows, kernel: Kernel, targets: int = 1) -> DualForm | PrimalForm:
    """Each of the `targets` gets a fit of its own, on the same rows with the same weights."""
    width = rows.shape[1]
    if kernel.name == "linear" and sparse.issparse(rows):
        return DualForm(SparseLinearSpace(width), targets)
    if kernel.name == "linear" and width <= PRIMAL_FROM_THE_START:
        return PrimalForm(np.empty((0, width)), [np.zeros(width)] * targets, np.eye(width))
    return DualForm(KernelSpace(kernel), targets)
