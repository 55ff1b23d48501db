"""Simulated tasks on which a router that trusts its own model could do worse than a coin."""

import numpy as np

from weakstrong.seeds import rng_for
from weakstrong.sources.task import Task

POSITIVE_RATE, WIDTH = 0.25, 60

# name -> distance between the classes, chance of missing a positive, chance of a false alarm
STRESSES = {
    "uniform noise": (2.6, 0.2, 0.2),
    "missed positives": (2.6, 0.5, 0.0),
    "false alarms": (2.6, 0.0, 0.25),
    "useless annotator": (2.6, 1 - POSITIVE_RATE, POSITIVE_RATE),
    "poor model, uniform noise": (1.1, 0.2, 0.2),
    "poor model, missed positives": (1.1, 0.5, 0.02),
}


def stress_task(name: str, items: int = 3000) -> Task:
    """Two Gaussian classes, with a constant column for an intercept, and flipped weak labels."""
    distance, miss, false_alarm = STRESSES[name]
    rng = rng_for("stress", name)
    strong = np.where(rng.random(items) < POSITIVE_RATE, 1, -1)
    X = rng.normal(size=(items, WIDTH))
    X[:, 0] = 1.5
    X[:, 1] += distance * ((strong > 0) - POSITIVE_RATE)
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    flipped = rng.random(items) < np.where(strong > 0, miss, false_alarm)
    return Task(name, X, np.where(flipped, -strong, strong), strong, np.arange(items))
