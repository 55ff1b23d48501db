"""The review's classifier on held-out rows, beside the same learner on the weak labels."""

from pathlib import Path

import numpy as np

from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.features.classifier import ReviewClassifier
from weakstrong.features.encoder import Encoder
from weakstrong.pool.votes import NO_LABEL
from weakstrong.review.classifier import accuracies, trained
from weakstrong.seeds import rng_for
from weakstrong.sources.task import EMBEDDED

HELD_OUT = 0.2


def scores(task: PoolTask, seed: int) -> dict[str, float]:
    """Accuracy. Held-out texts count in the term weights, but no label of theirs is seen."""
    order = rng_for(seed, "held out").permutation(len(task.votes.copies))
    held, seen = (
        task.part(np.sort(part)) for part in np.split(order, [max(round(HELD_OUT * len(order)), 1)])
    )
    review = seen.review(seen.model(seed), seed)
    snapshot = answer_until(review, seen.gold, seen.budget()).snapshot()
    weak = seen.votes.given[seen.votes.first_rows]
    labelled = np.flatnonzero(weak != NO_LABEL)

    def accuracy(model: ReviewClassifier) -> float:
        predicted = model.classes_[model.learner_.predict(held.views.joined())]
        return float(np.mean(predicted[held.votes.items] == held.gold))

    ours = accuracy(trained(snapshot, np.arange(seen.classes)))
    theirs = accuracy(
        ReviewClassifier().fit_encoded(Encoder(), seen.views.take(labelled), weak[labelled])
    )
    found = {"accuracy": ours, "on_weak_labels": theirs, "gain": ours - theirs}
    found["weak_accuracy"] = float(np.mean(held.votes.given == held.gold))
    # Five more fits, which with embeddings would be most of the review's experiment.
    on_words = task.about["features"] != EMBEDDED
    said = accuracies(snapshot).iloc[0].tolist() if on_words else [np.nan] * 3
    return found | dict(zip(("said", "said_least", "said_most"), said, strict=True))


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool = PoolTask.load(task)
    pool.write(({"repeat": n} | scores(pool, own) for n, own in pool.seeds(seed, repeats)), out)
