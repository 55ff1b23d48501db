"""Random streams that derive from names, so that adding one moves no other."""

import hashlib

import numpy as np


def seed_for(*names: str | int | float) -> int:
    text = "\0".join(map(str, names))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "big")


def rng_for(*names: str | int | float) -> np.random.Generator:
    """A generator for, say, `(base_seed, "manifestos", "order", 3)`."""
    return np.random.default_rng(seed_for(*names))
