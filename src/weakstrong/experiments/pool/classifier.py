"""The review's classifier on held-out rows, beside the same learner on the weak labels."""

from functools import partial
from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.features.classifier import ReviewClassifier, predict_others
from weakstrong.features.encoder import Encoder
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.held_out import accuracy as estimate
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import NO_LABEL
from weakstrong.seeds import rng_for
from weakstrong.sources.task import EMBEDDED

HELD_OUT = 0.2


def scores(task: PoolTask, seed: int) -> dict[str, float]:
    """Accuracy. Held-out texts count in the term weights, but no label of theirs is seen."""
    order = rng_for(seed, "held out").permutation(len(task.votes.copies))
    held, seen = (
        task.part(np.sort(part)) for part in np.split(order, [max(round(HELD_OUT * len(order)), 1)])
    )
    method = Reviewer(Evidence(seen.views, seen.votes, Recipe(), seed), seed=seed)
    labels, chances = answer_until(method, seen.gold, seen.budget()).corrected()
    first, weak = seen.votes.first_rows, seen.votes.given[seen.votes.first_rows]

    def accuracy(items: np.ndarray, y: np.ndarray, weights: np.ndarray | None) -> float:
        model = ReviewClassifier().fit_encoded(Encoder(), seen.views.take(items), y, weights)
        predicted = model.classes_[model.learner_.predict(held.views.joined())]
        return float(np.mean(predicted[held.votes.items] == held.gold))

    ours = accuracy(np.arange(len(first)), labels[first], chances[first])
    theirs = accuracy(np.flatnonzero(weak != NO_LABEL), weak[weak != NO_LABEL], None)
    found = {"accuracy": ours, "on_weak_labels": theirs, "gain": ours - theirs}
    found["weak_accuracy"] = float(np.mean(held.votes.given == held.gold))
    # Five more fits, which with embeddings would be most of the review's experiment.
    on_words = task.about["features"] != EMBEDDED
    said = estimate(method, partial(predict_others, seen.views)) if on_words else [np.nan] * 3
    return found | dict(zip(("said", "said_least", "said_most"), said, strict=True))


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool = PoolTask.load(task)
    pool.write(({"repeat": n} | scores(pool, own) for n, own in pool.seeds(seed, repeats)), out)
