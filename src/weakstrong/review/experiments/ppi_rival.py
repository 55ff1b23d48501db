"""Prediction-powered inference by ppi_py (PPI++), on a uniform sample."""

from warnings import catch_warnings

import numpy as np
from scipy.special import ndtri

from weakstrong.review.experiments.task import PoolTask
from weakstrong.review.model.crowd import crowd_of
from weakstrong.seeds import rng_for


def uniform(rows: int, answers: int, seed: int) -> np.ndarray:
    """Whether each row is drawn."""
    return rng_for(seed, "ppi").permutation(rows) < answers


def predictions_of(task: PoolTask) -> np.ndarray:
    """Rows × classes, from 0 to 1: the weak label, that with its confidence, or the votes' share.

    ppi_py takes one prediction. It gets the one that fits the gold labels best, which no user
    could know.
    """
    votes, classes = task.votes, np.arange(task.classes)
    said = (votes.weak[:, :1] == classes).astype(float)
    offered = [said]
    if votes.confidence is not None:
        offered.append(0.5 + (said - 0.5) * (2 + votes.sureness()[:, None]) / 3)
    if crowd := crowd_of(votes):
        counts = np.pad(crowd.counts, [(0, 0), (0, task.classes - votes.classes)])[votes.items]
        offered.append(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    gold = task.gold[:, None] == classes
    gold = gold - gold.mean(axis=0)

    def explained(guesses: np.ndarray) -> float:
        return np.sum(np.mean(gold * guesses, axis=0) ** 2 / (guesses.var(axis=0) + 1e-12))

    return max(offered, key=explained)


def mean_interval(
    gold: np.ndarray, guesses: np.ndarray, drawn: np.ndarray, tuned: bool = True
) -> tuple[float, float]:
    """ppi_py's estimate, with an interval about these rows. Its own is about a population.

    With n of N rows drawn, and its weight λ on the guesses, the estimate is a constant plus the
    sample's mean of gold - λ guess / (1 - n/N). Plain PPI, which is not `tuned`, takes that whole.
    """
    from ppi_py import ppi_mean_pointestimate

    sample, rest = gold[drawn].astype(float), 1 - drawn.mean()
    gap = guesses[~drawn].mean() - guesses[drawn].mean()
    weight = rest
    if tuned and abs(gap) > 1e-9:
        estimate = ppi_mean_pointestimate(sample, guesses[drawn], guesses[~drawn]).item()
        weight = (estimate - sample.mean()) / gap  # ppi_py does not return its λ
    residuals = sample - weight / rest * guesses[drawn]
    middle = sample.mean() + weight * gap
    half = ndtri(0.975) * residuals.std(ddof=1) * np.sqrt(rest / len(sample))
    return middle - half, middle + half


def scores(task: PoolTask, guesses: np.ndarray, answers: int, seed: int) -> dict[str, float]:
    """Of its intervals for the classes' shares."""
    if (drawn := uniform(len(task.gold), answers, seed)).all():
        return {}
    gold = task.gold[:, None] == np.arange(task.classes)
    ends = [mean_interval(*pair, drawn) for pair in zip(gold.T, guesses.T, strict=True)]
    (low, high), truth = np.transpose(ends), gold.mean(axis=0)
    return {
        "ppi_width": np.mean(high - low),
        "ppi_covered": np.mean((low <= truth) & (truth <= high)),
    }


def logit_intervals(
    X: np.ndarray, gold: np.ndarray, guesses: np.ndarray, drawn: np.ndarray
) -> np.ndarray:
    """The coefficients' lower and upper ends, about the population."""
    from ppi_py import ppi_logistic_ci

    labelled = X[drawn], gold[drawn].astype(float), guesses[drawn]
    with catch_warnings(action="ignore"):
        return np.array(ppi_logistic_ci(*labelled, X[~drawn], guesses[~drawn], alpha=0.05))
