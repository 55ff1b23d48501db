"""The similarity functions of Example 1, as functions of distance."""

from dataclasses import dataclass

import numpy as np

from weakstrong.errors import InputError


@dataclass(frozen=True)
class Gaussian:
    """exp(−d² / 2σ²). The paper's α is σ²."""

    sigma: float

    def __post_init__(self) -> None:
        if not 0 < self.sigma < np.inf:
            raise InputError(f"sigma must be a positive number, not {self.sigma!r}.")

    def __call__(self, distance: np.ndarray) -> np.ndarray:
        return np.exp(-0.5 * (distance / self.sigma) ** 2)


@dataclass(frozen=True)
class Landfill:
    """1 up to `radius`, then falling by `slope` until it reaches `floor`: α, c and t."""

    radius: float
    slope: float
    floor: float

    def __post_init__(self) -> None:
        if not (self.radius >= 0 and self.slope > 0 and 0 < self.floor <= 1):
            raise InputError(f"{self} needs radius ≥ 0, slope > 0 and 0 < floor ≤ 1.")

    def __call__(self, distance: np.ndarray) -> np.ndarray:
        return np.clip(1 - self.slope * (distance - self.radius), self.floor, 1)


Similarity = Gaussian | Landfill
