"""A model of the expert's label, from all that is known about each item before any answer.

Its logits start from the votes, and from what classifiers trained on the other items' weak labels
say. The answers correct those few weights, and teach a linear function of the text for each class.
docs/review/review-method.md has the reasons.
"""

from math import log, sqrt

import numpy as np
from scipy import sparse

from weakstrong.linalg.softmax import Design, Weights, fit_softmax, softmax
from weakstrong.linalg.views import Views
from weakstrong.review.model.crowd import TRUST, Crowd, crowd_of
from weakstrong.review.model.votes import NO_LABEL, Votes
from weakstrong.seeds import rng_for

MOST_TRAINING_ROWS = 20_000
LEAST_PROBABILITY = 0.01  # a text classifier is never believed beyond this
LEAST_SKILL = 3  # standard errors by which a text classifier must beat guessing
NEW_CLASS = -2.0  # the first logit of a class that no annotator used
TEMPERATURE = 1.2  # divides the logits, since the best fit is surer than it should be
# The prior means of the weights that all classes share, in log-odds.
MAIN_VOTE, MAJORITY, CONFIDENCE, TEXT_CLASSIFIERS = 1.5, 1.0, 1.0, 0.75
# The prior standard deviations of each class's own weights.
TERMS, TOPICS, VECTORS, ONE_VOTE = 1.5, 1.0, 1.5, 0.3

# A table of items × classes, its first weight, and that weight's deviation.
Shared = tuple[sparse.csr_array, float, float]


class Evidence:
    """`opinions` are those of `second_opinions`, if they are at hand. `strong` goes to that."""

    def __init__(
        self,
        views: Views,
        votes: Votes,
        seed: int = 0,
        opinions: list[np.ndarray] | None = None,
        strong: np.ndarray | None = None,
    ) -> None:
        self.votes = votes
        main, *others = (votes.shares(column) for column in votes.weak.T)
        # The odds of a label against each single other class grow with the number of classes.
        rivals = 0.3 * log(max(votes.classes - 1, 1))
        # A consensus adds nothing to the votes that it came from.
        shared = [(main, (0 if votes.poll else MAIN_VOTE) + rivals, 0.5)]
        shared += [(other, 0.0, 0.3) for other in others]
        own = [TERMS * views.terms, main]
        if votes.confidence is not None:
            sure = votes.shares(votes.weak[:, 0], votes.sureness())
            shared.append((sure, CONFIDENCE, 0.7))
            own.append(sure)
        if crowd := crowd_of(votes):
            together, each = self._of_crowd(crowd)
            shared += together
            own += each
        self._voted = sparse.hstack([table for table, _, _ in shared], format="csr")
        self._opinions = (
            second_opinions(views, votes, seed, strong) if opinions is None else opinions
        )
        weight = TEXT_CLASSIFIERS * (1 if len(self._opinions) == 1 else 0.75)
        shared += [(opinion, weight, 0.3) for opinion in self._opinions]
        self._means, self._deviations = np.array([rest for _, *rest in shared]).T
        self._terms = sparse.hstack(own, format="csr")
        constant = np.full((main.shape[0], 1), 0.5)
        dense = [constant, TOPICS * views.topics, VECTORS * views.vectors]
        self._dense = np.hstack(dense)

    def _of_crowd(self, crowd: Crowd) -> tuple[list[Shared], list[sparse.csr_array]]:
        """The answers decide between Dawid and Skene's weighing and the plain majority.

        They also give each kind of vote a weight of its own.
        """
        sizes = crowd.counts.sum(axis=1, keepdims=True)
        # That model is too sure of a class's being impossible.
        odds = np.maximum(crowd.log_posterior - log(LEAST_PROBABILITY), 0) * (sizes > 0)
        majority = crowd.counts / np.maximum(sizes, 1)
        # A first column is said to be the best, and the others must not outvote it at the start.
        trust = TRUST if self.votes.poll else TRUST / 2
        shared = [(sparse.csr_array(odds), trust, 0.3), (sparse.csr_array(majority), MAJORITY, 0.7)]
        return shared, [ONE_VOTE * crowd.cast]

    def design(self, items: np.ndarray, classes: int) -> Design:
        """`classes` may be more than the annotators used."""
        voted, tables = self.votes.classes, len(self._means)
        cells = np.hstack(
            [self._voted[items].toarray(), *(opinion[items] for opinion in self._opinions)]
        )
        shared = np.zeros((len(items), classes, tables))
        shared[:, :voted] = cells.reshape(len(items), tables, voted).transpose(0, 2, 1)
        offset = shared @ self._means
        offset[:, voted:] = NEW_CLASS
        return Design(self._terms[items], self._dense[items], shared * self._deviations, offset)

    def probabilities(self, weights: Weights, items: np.ndarray | None = None) -> np.ndarray:
        """Items × classes: that the expert would choose each. Of all items, unless given."""
        tables = [self._terms, self._dense, self._voted, *self._opinions]
        terms, dense, voted, *opinions = (
            table if items is None else table[items] for table in tables
        )
        logits, classes = weights.own_part(terms, dense), self.votes.classes
        shared = self._means + self._deviations * weights.shared
        of_votes, of_opinions = np.split(shared, [len(shared) - len(opinions)])
        logits[:, :classes] += voted @ np.vstack(of_votes[:, None, None] * np.eye(classes))
        for opinion, weight in zip(opinions, of_opinions, strict=True):
            logits[:, :classes] += weight * opinion
        logits[:, classes:] += NEW_CLASS
        return softmax(logits / TEMPERATURE)


def second_opinions(
    views: Views, votes: Votes, seed: int, strong: np.ndarray | None = None
) -> list[np.ndarray]:
    """For each view, the log of how much likelier it makes each class than its share.

    `strong` has the expert's labels that exist already, by row. They mend what is learned from.
    """
    main, *others = (votes.shares(column) for column in votes.weak.T)
    consensus = (main + sum(others) / len(others) if others else main).toarray()
    targets = consensus / np.maximum(consensus.sum(axis=1), 1e-9)[:, None]
    if strong is not None:
        mended = votes.shares(np.where(strong < votes.classes, strong, NO_LABEL)).toarray()
        targets = np.where(mended.any(axis=1, keepdims=True), mended, targets)
    nothing = views.vectors[:, :0]
    each = [Views(views.terms, nothing, nothing), Views(views.terms[:, :0], nothing, views.vectors)]
    base = np.log(targets.mean(axis=0) + LEAST_PROBABILITY)
    opinions = [
        np.log(out_of_fold(view, targets, seed) + LEAST_PROBABILITY) - base
        for view in each
        if view.terms.shape[1] + view.vectors.shape[1]
    ]
    centred = [opinion - opinion.mean(axis=1, keepdims=True) for opinion in opinions]
    return [opinion for opinion in centred if _has_skill(opinion, targets)]


def _has_skill(opinion: np.ndarray, targets: np.ndarray) -> bool:
    """An opinion that cannot tell the weak labels is noise, and would only flip some at random."""
    labelled = targets.sum(axis=1) > 0
    if labelled.sum() < 2:
        return False
    opinion, targets = opinion[labelled], targets[labelled]
    agreement = ((opinion - opinion.mean(axis=0)) * (targets - targets.mean(axis=0))).sum(axis=1)
    return bool(agreement.sum() > LEAST_SKILL * sqrt(agreement @ agreement))


def out_of_fold(
    views: Views, targets: np.ndarray, seed: int, starts: dict[int, np.ndarray] | None = None
) -> np.ndarray:
    """Each item's probabilities by logistic regression on other items. A row of zeros is no label.

    A fit that had seen an item would lean towards its weak label, and so hide the errors.
    In `starts`, each fold's fit is kept for the next call, whose targets may differ a little.
    """
    constant = np.full((len(targets), 1), 3.0)
    dense = np.hstack([constant, sqrt(3) * views.vectors])
    order = rng_for(seed, "folds").permutation(len(targets))
    folds = np.arange(len(order)) % (5 if len(order) <= MOST_TRAINING_ROWS else 2)
    probabilities = np.empty_like(targets)
    for fold in np.unique(folds):
        held = order[folds == fold]
        rows = order[(folds != fold) & (targets.sum(axis=1) > 0)[order]][:MOST_TRAINING_ROWS]
        zeros = np.zeros_like(targets[rows])
        design = Design(sqrt(5) * views.terms[rows], dense[rows], zeros[..., None][..., :0], zeros)
        by_item = ({} if starts is None else starts).setdefault(fold, np.zeros(targets.shape))
        weights = fit_softmax(design, targets[rows], by_item[rows].T)
        by_item[rows] = weights.coefficients.T
        probabilities[held] = softmax(weights.own_part(sqrt(5) * views.terms[held], dense[held]))
    return probabilities
