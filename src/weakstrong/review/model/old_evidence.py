"""A review that commit 04f0bcc or an earlier one stored must keep its corrected labels."""

from math import sqrt

from scipy import sparse

from weakstrong.review.model.crowd import Crowd
from weakstrong.review.model.evidence import Evidence, Shared


class OldEvidence(Evidence):
    """Those releases took the mean of the weak columns after the first."""

    def _of_crowd(self, crowd: Crowd) -> tuple[list[Shared], list[sparse.csr_array]]:
        others = [self.votes.shares(column) for column in self.votes.weak.T[1:]]
        mean = sum(others) / len(others)
        return [(mean, 1.5, 0.7)], [other / sqrt(len(others)) for other in others]
