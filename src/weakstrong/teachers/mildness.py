"""Estimates, from a sample of D, of the properties that the paper's bounds are stated in."""

from collections.abc import Callable

import numpy as np


def niceness(pi: np.ndarray, level: float) -> float:
    """ψ(λ) of Definition 5: the mass whose neighbourhood has a minority of at least λ."""
    return float(np.mean(np.minimum(pi, 1 - pi) >= level))


def conservativeness(pi: np.ndarray, labels: np.ndarray, level: float) -> float:
    """φ(λ) of Definition 6: the mass whose own label has a share under λ of its neighbourhood."""
    return float(np.mean(np.abs(pi - labels) > 1 - level))


def missed_mass(estimate: np.ndarray, pi: np.ndarray, tolerance: float) -> float:
    """γ: the mass where the estimate is further than `tolerance` from π, or its ball is empty."""
    return float(np.mean(~(np.abs(estimate - pi) <= tolerance)))


def lipschitz(smoothed: Callable[[np.ndarray], np.ndarray], X: np.ndarray) -> float:
    """L: the steepest slope of π at the rows of X, by central differences."""
    step = 0.005
    rises = [smoothed(X + shift) - smoothed(X - shift) for shift in step * np.eye(X.shape[1])]
    return float(np.linalg.norm(rises, axis=0).max() / (2 * step))
