"""What a review learns from before any answer, and what its questions aim at."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from weakstrong.errors import InputError
from weakstrong.linalg.views import Views
from weakstrong.review.formula import design, outcome
from weakstrong.review.model import Model
from weakstrong.review.model.choosing import Chooser
from weakstrong.review.model.emphasis import (
    emphasis,
    on_coefficients,
    on_disagreement,
    on_groups,
    on_totals,
    pull_of,
)
from weakstrong.review.model.evidence import Evidence
from weakstrong.review.model.goals import DEFAULT_GOAL
from weakstrong.review.model.old_evidence import OldEvidence
from weakstrong.review.state.items import Items
from weakstrong.review.state.settings import Settings
from weakstrong.review.weights import declared_weights
from weakstrong.tables.variables import groups_of

if TYPE_CHECKING:
    from weakstrong.features.encoder import Encoder


def new_encoder(embed: bool | str) -> "Encoder":
    # Imported here, so that a refusal does not wait for scikit-learn.
    from weakstrong.features.encoder import Encoder
    from weakstrong.sources.user_model import user_model

    return Encoder(*user_model(embed))


def learned(
    items: Items, settings: Settings, encoder: "Encoder | None", views: Views | None = None
) -> Model:
    """Without `views` of these items, the encoder is fitted on them, which is slow."""
    if views is None:
        assert encoder
        views = encoder.fit_transform(items.file.item_texts, items.file.item_features)
    strong = items.strong if items.strong.max() >= 0 else None
    votes = items.votes if items.as_asked is None else replace(items.votes, weak=items.as_asked)
    kind = OldEvidence if settings.predates_checks and not votes.poll else Evidence
    return Model(views, kind(views, votes, settings.seed, strong=strong), encoder)


def aims(items: Items, settings: Settings) -> np.ndarray | float:
    """Each row's emphasis, from the numbers that were declared. It refuses those that cannot be."""
    weak = items.votes.weak  # which holds the limits on their size
    pulls = [on_groups(groups_of(items.column(name), name)[0]) for name in settings.by]
    if settings.regress:
        of, values = outcome(settings.regress, items.classes, label_columns(items, settings))
        given, is_logistic = items.votes.given, of is not None and not settings.linear
        # Drawn a little to the middle, so that a group with one weak label still has a fit.
        guess = 0.1 * values.mean() + 0.9 * np.where(given < 0, values.mean(), values[given])
        pulls.append(on_coefficients(design(settings.regress, items).X, guess, is_logistic))
    if settings.cluster:
        items.column(settings.cluster)
    aimed = emphasis(pulls)
    if settings.total:
        weights = declared_weights(items, settings.total)
        aimed = emphasis([*pulls, pull_of(weights)]) if pulls else on_totals(weights)
    if settings.goal != "annotators":
        return aimed
    if len(items.annotators) < 2:
        raise InputError("The goal `annotators` compares weak columns, and there is only one.")
    return aimed * on_disagreement(weak)


def chooser_for(model: Model, settings: Settings, aimed: np.ndarray | float) -> Chooser:
    # Whoever declares a regression or a total wants its intervals, more than errors mended.
    is_declared = settings.regress or settings.total
    goal = "estimate" if is_declared and settings.goal == DEFAULT_GOAL else settings.goal
    seed, share = settings.seed, settings.random_share
    return Chooser(model.evidence, goal, seed, share, settings.fewest_errors, aimed)


def label_columns(items: Items, settings: Settings) -> list[str]:
    return [*items.weak_columns, *items.added, *filter(None, (settings.strong, settings.pilot))]
