"""The review without each of its parts, at the main budget."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.experiments.pool.names import WHOLE
from weakstrong.experiments.pool.task import PoolTask, answer_until
from weakstrong.pool.evidence import Recipe, second_opinions
from weakstrong.review.review import Review

RECIPES = {
    "no classifiers on weak labels": Recipe(text_classifiers=0),
    "no learning of the text": Recipe(terms=0, topics=0, vectors=0),
    "no topics": Recipe(topics=0),
    "no caution": Recipe(caution=0),
}
ASKING: dict[str, dict[str, Any]] = {
    WHOLE: {},
    "random questions": {"goal": "labels", "random_share": 1},
    **{f"goal: {goal}": {"goal": goal} for goal in ("labels", "errors", "estimate")},
}


def variants(task: PoolTask, seed: int) -> Iterator[tuple[str, Review]]:
    votes, opinions = task.votes, second_opinions(task.views, task.votes, seed)
    whole = task.model(seed, opinions=opinions)
    for name, options in ASKING.items():
        yield name, task.review(whole, seed, **options)
    for name, recipe in RECIPES.items():
        yield name, task.review(task.model(seed, recipe, opinions=opinions), seed)
    if votes.confidence is not None:
        unsure = replace(task, votes=replace(votes, confidence=None))
        yield "no confidence", unsure.review(unsure.model(seed, opinions=opinions), seed)
    if votes.weak.shape[1] > 1:
        alone = replace(task, votes=replace(votes, weak=votes.weak[:, :1]))
        yield "one annotator", alone.review(alone.model(seed), seed)


def longest_run(review: Review) -> int:
    changes = np.flatnonzero(np.diff([-9, *(label for _, label in review.history.lessons), -9]))
    return int(np.diff(changes).max(initial=0))


def write(task: Path, out: Path, seed: int, repeats: int) -> None:
    pool, rows = PoolTask.load(task), []
    for repeat, own in pool.seeds(seed, repeats):
        for name, review in variants(pool, own):
            found = answer_until(review, pool.gold, pool.budget()).snapshot().corrections
            rows.append(
                {"variant": name, "repeat": repeat}
                | {"errors_removed": pool.errors_removed(found.labels)}
                | {"by_hand": pool.errors_removed(found.final), "longest_run": longest_run(review)}
            )
    pool.write(rows, out)
