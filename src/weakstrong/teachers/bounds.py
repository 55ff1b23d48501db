"""What the paper's lemmas promise, as formulas."""

import math

import numpy as np


def cover_size(radius: float, dimension: int) -> int:
    """R: enough balls of radius β/2 to cover [−1, 1]ᵈ, one around each cube of diagonal β."""
    return math.ceil(2 * math.sqrt(dimension) / radius) ** dimension


def sparse_mass_bound(k: int, weak_size: int, radius: float, dimension: int) -> float:
    """Lemma 1: kR/(ne) with n = |S|/k bounds the expected mass with under k points in its ball."""
    return k * cover_size(radius, dimension) / (weak_size // k * math.e)


def deviation_bound(k: np.ndarray | int, epsilon: float) -> np.ndarray:
    """Lemma 2 as printed. The event is two-sided, so Hoeffding's inequality gives twice this."""
    return np.exp(-2 * np.asarray(k) * epsilon**2)


def threshold_sample_size(epsilon: float, delta: float) -> int:
    """m(ε, δ) of Definition 1 for `ThresholdERM`.

    Order the negatives by x, then the positives by x. A threshold's mistakes are an interval of
    that order, so its error is estimated within 2D and ERM is within 4D of the best, where
    D ≤ √(ln(2/δ) / 2m) by the Dvoretzky–Kiefer–Wolfowitz inequality.
    """
    return math.ceil(8 * math.log(2 / delta) / epsilon**2)
