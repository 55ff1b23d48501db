"""The parts of this project's method that a router or an ablation can do without."""

from enum import StrEnum


class Part(StrEnum):
    TEXT = "text"  # the doubt compares the items' texts
    BLEND = "learned blend"  # of the weak label and the margin, in the doubt
    ERROR_COSTS = "error costs"  # a weak negative is doubted c times as much
    FALLBACK = "fallback"  # to random checks, where the classifier has no skill
    CAUTION = "caution"  # a classifier without skill is not pushed to say yes less often
    FADING = "fading"  # of the bias, as strong labels come in


Parts = frozenset[Part]
NO_PART: Parts = frozenset()
