"""Choose the fastest exact form of regularized least squares for the rows at hand."""

from scipy import sparse

from weakstrong.errors import InputError
from weakstrong.online.dual import DualLeastSquares
from weakstrong.online.inputs import Gram, Rows
from weakstrong.online.kernels import Kernel
from weakstrong.online.primal import PrimalLeastSquares
from weakstrong.online.spaces import GramSpace, KernelSpace
from weakstrong.online.sparse_space import SparseLinearSpace

LeastSquares = DualLeastSquares | PrimalLeastSquares

WIDEST_PRIMAL = 128


def least_squares_for(rows: Rows, kernel: Kernel) -> LeastSquares:
    if isinstance(rows, Gram):
        if kernel.name != "linear":
            raise InputError("A Gram matrix is the kernel itself: apply the kernel to it first.")
        return DualLeastSquares(GramSpace())
    width = rows.shape[1]
    if kernel.name == "linear" and sparse.issparse(rows):
        return DualLeastSquares(SparseLinearSpace(width))
    if kernel.name == "linear" and width <= WIDEST_PRIMAL:
        return PrimalLeastSquares(width)
    return DualLeastSquares(KernelSpace(kernel))
