"""Plans for the draws of formats 1 and 2, which kept none."""

from functools import cached_property

import numpy as np

from weakstrong.review.learning import learned, new_encoder
from weakstrong.review.migrations.format_1 import AUDIT
from weakstrong.review.model.evidence import Evidence
from weakstrong.review.model.fits import fit, refits
from weakstrong.review.model.questions import CHECK, WEIGHTED, Plan
from weakstrong.review.model.votes import NO_LABEL
from weakstrong.review.state.history import History
from weakstrong.review.state.items import Items
from weakstrong.review.state.log import Log
from weakstrong.review.state.records import Asked, Edition, StoredPlan
from weakstrong.review.state.settings import Settings

UNIFORM_PART = 0.4  # of a weighted draw, then


def log_with_plans(
    log: Log,
    asked: list[Asked],
    items: Items,
    joined: dict[int, int],
    trusted: int,
    settings: Settings,
) -> None:
    """`joined` has the edition since which the file has each item, if it could change.

    Only in the `trusted` edition are the weak labels known to be those from before the answers.
    """
    history = History(items, log.records | {Asked: asked})
    count, guesser = history.count, _Guesser(history, settings)
    copies = np.maximum(np.bincount(items.numbers, minlength=count)[:count], 1)
    labelled = np.bincount(items.numbers, items.votes.weak[:, 0] != NO_LABEL, count)[:count]
    since = np.where(np.isin(np.arange(count), log[Edition][-1].arrays["items"]), 1, np.inf)
    since[list(joined)] = list(joined.values())
    for question in asked:
        since[question.item] = min(since[question.item], question.edition)
    is_open = ~np.isin(np.arange(count), list(history.brought.keys() - history.questions.keys()))
    plan, planned_for, examples = None, None, list[tuple[int, int]]()
    for question in asked:
        rows = labelled if question.reason == AUDIT else copies * (since <= question.edition)
        rows, is_trusted = np.where(rows > 0, rows, np.nan), question.edition == trusted
        if (
            question.reason in (AUDIT, CHECK) and is_trusted and rows[question.item] > 0
        ):  # both are uniform
            question = question._replace(
                chance=float(rows[question.item] / np.nansum(rows * is_open))
            )
        purpose = question.edition, question.reason, refits(len(examples), 1 / 4)[-1]
        if question.chance and purpose != planned_for:
            guesses = guesser.guesses(examples, is_trusted)
            odds = rows * is_open * (_weights(guesses) if question.reason == WEIGHTED else 1)
            made = Plan.of(guesses, odds, len(examples))
            about = "format 2", trusted * is_trusted, made.learned, history.classes.names
            stored = log.add(StoredPlan(*about, {"guesses": made.guesses, "odds": made.odds}))
            plan, planned_for = stored.id, purpose
        log.add(question._replace(plan=plan))
        is_open[question.item] = False
        if (label := history.label(question.item)) >= 0:
            examples.append((question.item, label))


class _Guesser:
    def __init__(self, history: History, settings: Settings) -> None:
        self._history, self._items, self._settings = history, history.items, settings

    @cached_property
    def _evidence(self) -> Evidence:
        return learned(self._items, self._settings, new_encoder(False)).evidence

    def guesses(self, examples: list[tuple[int, int]], by_the_model: bool) -> np.ndarray:
        """By the items' numbers. Without the model, they are the classes' shares so far."""
        count, classes, places = (
            self._history.count,
            self._history.classes.names,
            self._items.places,
        )
        seen = np.bincount(np.array([k for _, k in examples], int), minlength=len(classes)) + 0.5
        guesses, numbers = np.tile(seen / seen.sum(), (count, 1)), self._items.item_numbers
        if by_the_model:
            present = tuple((places[item], k) for item, k in examples if item in places)
            probabilities = fit(self._evidence, present).probabilities()[numbers < count]
            missing = len(classes) - probabilities.shape[1]
            guesses[numbers[numbers < count]] = np.pad(probabilities, [(0, 0), (0, missing)])
        return guesses


def _weights(guesses: np.ndarray) -> np.ndarray:
    spread = np.sqrt(np.maximum(1 - np.square(guesses).sum(axis=1), 1e-9))
    return UNIFORM_PART + (1 - UNIFORM_PART) * spread / spread.mean()
