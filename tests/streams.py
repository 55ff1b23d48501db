"""Small generated streams for the tests."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize


def text_like(items, terms, seed, miss=0.3):
    """Sparse unit rows, some duplicate and some empty, then weak and strong labels."""
    rng = np.random.default_rng(seed)
    X = normalize(rng.random((items, terms)) * (rng.random((items, terms)) < 8 / terms))
    X[rng.choice(items, items // 10)] = X[rng.choice(items, items // 10)]
    X[rng.choice(items, items // 50)] = 0
    score = X @ rng.normal(size=terms) + 0.2 * rng.normal(size=items)
    strong = np.where(score > np.quantile(score, 0.7), 1, -1)
    flipped = rng.random(items) < np.where(strong > 0, miss, miss / 6)
    return sparse.csr_array(X), np.where(flipped, -strong, strong), strong
