"""The same rows, described in several ways."""

from typing import NamedTuple

import numpy as np
from scipy import sparse


class Views(NamedTuple):
    """Each has rows of about unit length. An absent one has no columns.

    In single precision, a processor's rounding would change which row a review asks about.
    """

    terms: sparse.csr_array
    topics: np.ndarray  # the leading components of the terms
    vectors: np.ndarray  # embeddings, or other dense numbers

    def take(self, rows: np.ndarray) -> "Views":
        return Views(self.terms[rows], self.topics[rows], self.vectors[rows])

    def joined(self) -> sparse.csr_array | np.ndarray:
        """One matrix, for a learner that takes no more. It has no need of the topics."""
        if not self.terms.shape[1]:
            return self.vectors
        return sparse.hstack([self.terms, sparse.csr_array(self.vectors)], format="csr")
