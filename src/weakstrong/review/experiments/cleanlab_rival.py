"""cleanlab as its manual prescribes, with the features and the annotators that our review has.

Its probabilities are cross-validated, from logistic regression, and are fitted again after each
round. Each set-up yields two sets of labels at a budget: without and with its own relabelling.
"""

from collections.abc import Callable, Iterator
from warnings import catch_warnings

import numpy as np

from weakstrong.review.experiments.rivals import Setting
from weakstrong.review.model.crowd import crowd_of
from weakstrong.review.model.evidence import out_of_fold
from weakstrong.review.model.votes import NO_LABEL

Rounds = Iterator[tuple[np.ndarray, np.ndarray]]


def label_quality(setting: Setting) -> Rounds:
    """On the main annotator alone, whom poor ones could outvote. The worst labels are checked."""
    from cleanlab.rank import get_label_quality_scores

    cross_validated, labels = _classifier(setting), setting.weak.copy()
    probabilities = cross_validated(labels)
    labels = np.where(labels == NO_LABEL, probabilities.argmax(axis=1), labels)
    asked = np.zeros(len(labels), dtype=bool)
    for budget in setting.budgets:
        if budget > asked.sum():
            quality = get_label_quality_scores(_voted(setting, labels), probabilities)
            items = _lowest(quality, asked, budget)
            labels[items], asked[items] = setting.ask(items), True
            probabilities = cross_validated(labels)
        yield labels.copy(), _relabelled(setting, labels, probabilities, asked)


def crowdlab(setting: Setting, active: bool = False) -> Rounds:
    """CROWDLAB merges all annotators, with the expert as one more. Its worst labels are checked.

    If `active`, ActiveLab chooses them. Both take the expert for as fallible as the rest, so we
    let the expert's labels stand.
    """
    from cleanlab.multiannotator import get_majority_vote_label

    if not (active or setting.overlapping):
        return
    cross_validated, table = _classifier(setting), _by_annotator(setting)
    labels, answers = np.full((2, len(table)), NO_LABEL)
    labels[_has_vote(table)] = get_majority_vote_label(_cast(table), verbose=False)
    probabilities = cross_validated(labels)
    labels, scores = _consensus(table, probabilities)
    asked = np.zeros(len(labels), dtype=bool)
    for budget in setting.budgets:
        if budget > asked.sum():
            items = _lowest(
                _active_scores(table, probabilities) if active else scores, asked, budget
            )
            answers[items], asked[items] = setting.ask(items), True
            table[items, -1] = _voted(setting, answers[items])
            probabilities = cross_validated(np.where(asked, answers, labels))
            labels, scores = _consensus(table, probabilities)
        mended = np.where(asked, answers, labels)
        yield mended, _relabelled(setting, mended, probabilities, asked)


def _classifier(setting: Setting) -> Callable[[np.ndarray], np.ndarray]:
    """From labels to their cross-validated probabilities."""
    starts: dict[int, np.ndarray] = {}

    def cross_validated(labels: np.ndarray) -> np.ndarray:
        targets = (labels[:, None] == np.arange(setting.votes.classes)).astype(float)
        probabilities = out_of_fold(setting.views, targets, setting.seed, starts)
        return probabilities / probabilities.sum(axis=1, keepdims=True)

    return cross_validated


def _by_annotator(setting: Setting) -> np.ndarray:
    """Items × annotators, with NaN for no vote. The last column is for the expert."""
    if crowd := crowd_of(setting.votes):
        table = np.full((crowd.item_count, crowd.annotators.max() + 2), np.nan)
        table[crowd.items, crowd.annotators] = crowd.labels
        return table
    weak = setting.weak
    return np.column_stack([np.where(weak == NO_LABEL, np.nan, weak), np.full(len(weak), np.nan)])


def _has_vote(table: np.ndarray) -> np.ndarray:
    return ~np.isnan(table).all(axis=1)


def _cast(table: np.ndarray) -> np.ndarray:
    """cleanlab refuses an item or an annotator with no vote."""
    return table[_has_vote(table)][:, _has_vote(table.T)]


def _consensus(table: np.ndarray, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each item's label and its quality. Its default method was far worse than the majority."""
    from cleanlab.multiannotator import get_label_quality_multiannotator

    labels, quality = probabilities.argmax(axis=1), np.zeros(len(table))
    voted, cast = _has_vote(table), _cast(table)
    if np.sum(~np.isnan(cast)) == len(cast):  # CROWDLAB needs an item with two votes
        labels[voted] = np.nanmax(cast, axis=1)
        return labels, quality
    with catch_warnings(action="ignore"):
        merged = get_label_quality_multiannotator(
            cast,
            probabilities[voted],
            consensus_method="majority_vote",
            calibrate_probs=True,
            return_detailed_quality=False,
            return_annotator_stats=False,
            verbose=False,
        )["label_quality"]
    labels[voted], quality[voted] = merged.consensus_label, merged.consensus_quality_score
    return labels, quality


def _active_scores(table: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    from cleanlab.multiannotator import get_active_learning_scores

    voted, scores = _has_vote(table), np.zeros(len(table))
    others = None if voted.all() else probabilities[~voted]
    with catch_warnings(action="ignore"):
        scores[voted], scores[~voted] = get_active_learning_scores(
            _cast(table), probabilities[voted], others
        )
    return scores


def _voted(setting: Setting, labels: np.ndarray) -> np.ndarray:
    """The classifier knows only the annotators' classes, and the expert may use another."""
    return np.minimum(labels, setting.votes.classes - 1)


def _lowest(scores: np.ndarray, asked: np.ndarray, budget: int) -> np.ndarray:
    return np.argsort(np.where(asked, np.inf, scores), kind="stable")[: budget - asked.sum()]


def _relabelled(
    setting: Setting, labels: np.ndarray, probabilities: np.ndarray, asked: np.ndarray
) -> np.ndarray:
    from cleanlab.filter import find_label_issues

    with catch_warnings(action="ignore"):
        flagged = find_label_issues(_voted(setting, labels), probabilities, n_jobs=1)
    return np.where(flagged & ~asked, probabilities.argmax(axis=1), labels)
