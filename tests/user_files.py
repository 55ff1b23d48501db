"""Generated files as users would bring them, and the command as they would run it."""

import sys

import numpy as np
import pandas as pd

COMMAND = [sys.executable, "-m", "weakstrong"]
COLUMNS = ["--text", "text", "--weak", "weak"]


def labelled_texts(rows, seed=0, miss=0.3, false_alarm=0.03):
    """Texts on two topics. The weak annotator misses positives, and raises a few false alarms."""
    rng = np.random.default_rng(seed)
    strong = rng.random(rows) < 0.3
    weak = strong ^ (rng.random(rows) < np.where(strong, miss, false_alarm))
    topical = rng.integers(40, size=(rows, 8)) + 25 * strong[:, None]
    words = np.hstack([topical, rng.integers(100, 400, size=(rows, 4))])
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    return pd.DataFrame({"text": texts, "weak": weak.astype(int), "strong": strong.astype(int)})
