"""The learner at the size of TREC's whole collection: time, memory and rounding error."""

import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from weakstrong.bench.process import in_child, peak_mb
from weakstrong.files import write_table
from weakstrong.online.sampler import SelectiveSampler
from weakstrong.seeds import rng_for
from weakstrong.sources.generated import generated_task

TERMS, LABELS = 280_010, 10_000
# Documents -> the K at which they take about 10,000 labels, so that only the length varies.
STREAMS = {171_398: 1.5, 342_796: 0.5, 685_592: 0.2}


def write_scale(out: Path, preset: str) -> None:
    shrink = 50 if preset == "quick" else 1
    rows = [in_child(_stream, items // shrink, K) for items, K in STREAMS.items()]
    rows.append(in_child(drift, LABELS // shrink))
    write_table(pd.DataFrame(rows), out)


def _stream(items: int, K: float) -> dict[str, float | str]:
    """The peak includes the documents themselves."""
    task = generated_task(items, TERMS)
    start = time.perf_counter()
    trace = SelectiveSampler(K, c=3).run(task.X, task.strong)
    return {
        "measure": f"stream of {items:,} documents",
        "labels": int(trace.queried.sum()),
        "seconds": round(time.perf_counter() - start, 1),
        "peak_mb": round(peak_mb()),
    }


def drift(labels: int, terms: int = 2000, c: float = 8) -> dict[str, float | str]:
    """The worst of 20 margins against a direct solve, after `labels` labels on repeated rows."""
    rng = rng_for("bench", "duplicates")
    distinct = generated_task(labels // 20, terms, tokens=30).X
    X = sparse.vstack([distinct[rng.integers(labels // 20, size=labels)], distinct[:200]], "csr")
    y = rng.choice([-1, 1], X.shape[0])  # copies of a row contradict each other
    start = time.perf_counter()
    trace = SelectiveSampler(K=1e12, c=c).run(X, y)
    seconds = time.perf_counter() - start

    weights = np.where(y > 0, c**2, 1.0)
    errors = []
    for t in range(labels, X.shape[0], 10):
        A = np.eye(terms) + (X[:t].T @ (X[:t] * weights[:t, None])).toarray()
        w = np.linalg.solve(A, X[:t].T @ (weights * y)[:t])
        errors.append(abs(trace.margins[t] - (X[[t]] @ w)[0]))
    return {
        "measure": "each row about 20 times",
        "labels": int(trace.queried.sum()),
        "seconds": round(seconds, 1),
        "peak_mb": round(peak_mb()),
        "margin_error": max(errors),
    }
