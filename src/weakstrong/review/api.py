"""`Review`: the method of `weakstrong review`, for a caller who owns the loop."""

from collections.abc import Hashable
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from weakstrong.errors import InputError
from weakstrong.features.classifier import ReviewClassifier
from weakstrong.features.encoder import Encoder, as_texts
from weakstrong.features.plain_pipeline import plain_pipeline
from weakstrong.linalg.rows import as_matrix
from weakstrong.linalg.views import Views
from weakstrong.pool.estimates import Estimator
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.goals import require_goal
from weakstrong.pool.questions import SKIPPED, brought
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import MOST_CLASSES, NO_LABEL, Votes
from weakstrong.review.classifier import accuracies
from weakstrong.sources.user_model import user_model
from weakstrong.tables.copies import items_by_content
from weakstrong.tables.labels import word_for


class Review:
    """Says which row the expert should see next, and corrects all rows from the answers.

    `weak` is a column of labels, or a DataFrame with a column for each annotator, the main one
    first. None and NaN mean no label. `confidence` is the main annotator's, on any scale.
    `features` are numbers to learn from in place of the words. `embed` adds sentence embeddings,
    and may name a model or its folder. `goal` is "labels", "errors" or "estimate". Rows with the
    same text are asked about once, and share the answer. `strong` is a column of expert labels that
    were chosen in any way, and `pilot` one of a uniform random sample. With `fewest_errors`, a
    correction need not spare a rare class.

    >>> texts = ["cheap pills", "lunch at noon?", "cheap loans", "lunch is off"]
    >>> truth = ["spam", "ham", "spam", "ham"]
    >>> review = Review(texts, ["spam", "ham", "ham", None])
    >>> while (row := review.next()) is not None:
    ...     review.tell(row, truth[row])
    >>> review.corrected_labels().tolist() == truth
    True
    >>> review.classifier().predict(["cheap watches"]).tolist()
    ['spam']
    """

    def __init__(
        self,
        texts: Any,
        weak: Any,
        confidence: Any = None,
        features: Any = None,
        embed: bool | str | Path = False,
        goal: str = "labels",
        seed: int = 0,
        *,
        strong: Any = None,
        pilot: Any = None,
        fewest_errors: bool = False,
    ) -> None:
        require_goal(goal)
        if not isinstance(seed, Integral):
            raise InputError(f"seed must be a whole number, not {seed!r}.")
        if texts is None and (features is None or embed):
            raise InputError("Give texts. Only a review of `features` alone can do without.")
        words = None if texts is None else as_texts(texts)
        matrix = None if features is None else as_matrix(features).copy()
        self._numbers: dict[Hashable, int] = {}
        self._spellings: dict[str, Any] = {}  # each class's first, since "Yes." and "yes" are one
        columns, sure = self._read_weak(weak), _read_confidence(confidence)
        voted = len(self._spellings)
        experts = {"strong": strong, "pilot": pilot}
        known = {name: self._read_expert(name, column) for name, column in experts.items()}
        for name, given in (
            {"texts": words, "features": matrix, "confidence": sure} | known
        ).items():
            if given is not None and (count := _length(given)) != len(columns):
                raise InputError(f"`weak` has {len(columns):,} rows, but `{name}` has {count:,}.")
        votes = Votes(columns, voted, items_by_content(words, matrix), sure)
        first = votes.first_rows
        self._encoder: Encoder = Encoder(*user_model(embed))
        self._texts: list[str] = [words[row] for row in first] if words else []
        self._views: Views = self._encoder.fit_transform(
            self._texts, None if matrix is None else matrix[first]
        )
        evidence = Evidence(self._views, votes, Recipe(), int(seed), strong=known["strong"])
        self._method: Reviewer = Reviewer(evidence, goal, int(seed), fewest_errors=fewest_errors)
        self._method.restart(brought(**known))
        self._estimator: Estimator = Estimator(self._method)

    def next(self) -> int | None:
        """A row's position, from 0, or None when none is left. It is the same until it is told."""
        question = self._method.question()
        return None if question is None else question.row

    def tell(self, row: int, label: Any) -> None:
        """The expert's label for any row, or None to skip it. It replaces an earlier one.

        Only the rows that `next` gave teach the model, since others may have been chosen for
        what they are.
        """
        rows = len(self._method.votes.items)
        if isinstance(row, bool) or not isinstance(row, Integral) or not 0 <= int(row) < rows:
            raise InputError(f"row must be a position from 0 to {rows - 1:,}, not {row!r}.")
        number = self._number(label)
        self._method.tell(int(row), SKIPPED if number == NO_LABEL else number)

    def corrected_labels(self) -> np.ndarray:
        """The best label for each row, spelled as in `weak`."""
        return self._names()[self._method.corrected().labels]

    def corrected_chances(self) -> np.ndarray:
        """For each row, the chance that the expert would give its corrected label."""
        return self._method.corrected().chances

    def shares(self) -> pd.DataFrame:
        """Each class's share of the rows, as the expert would label them, with a 95% interval."""
        table = self._estimator.shares(len(self._spellings)).drop(columns="class")
        return table.set_axis(pd.Index(self._names(), name="class"))

    def classifier(self) -> ReviewClassifier:
        """A fitted scikit-learn classifier for new rows, which need no weak label.

        Its `accuracy_` says how often it is right on those, beside the first weak annotator.
        """
        model = ReviewClassifier(self._encoder)
        model.fit_encoded(self._encoder, self._views, *self._training())
        model.accuracy_ = accuracies(self._method, self._views, self._estimator)
        return model

    def pipeline(self) -> Pipeline:
        """That classifier, on words, as a pipeline that loads without weakstrong."""
        return plain_pipeline(self._encoder, self._texts, *self._training())

    def _training(self) -> tuple[np.ndarray, np.ndarray]:
        """Each item's corrected label, and its weight."""
        labels, chances = self._method.corrected()
        first = self._method.votes.first_rows
        return self._names()[labels[first]], chances[first]

    def _names(self) -> np.ndarray:
        return pd.Series(list(self._spellings.values())).to_numpy()

    def _read_weak(self, weak: Any) -> np.ndarray:
        if isinstance(weak, pd.DataFrame | dict):
            weak = pd.DataFrame(weak).astype(object)
        table = np.asarray(weak, dtype=object)
        if table.ndim not in (1, 2) or not table.size:
            raise InputError("`weak` must be a column of labels, or a DataFrame of such columns.")
        table = table.reshape(len(table), -1)
        numbers = np.array([[self._number(label) for label in column] for column in table.T]).T
        if not self._numbers:
            raise InputError("`weak` has no labels.")
        return numbers

    def _read_expert(self, name: str, column: Any) -> np.ndarray | None:
        if column is None:
            return None
        if (labels := np.asarray(column, dtype=object)).ndim != 1:
            raise InputError(f"`{name}` must be one column of labels, with None where it has none.")
        return np.array([self._number(label) for label in labels], int)

    def _number(self, label: Any) -> int:
        label = label.item() if isinstance(label, np.generic) else label
        if not isinstance(label, Hashable):
            raise InputError(f"A label must be one value, not {label!r}.")
        if label not in self._numbers:
            if pd.isna(label) is True or not (word := word_for(str(label))):
                return NO_LABEL
            if isinstance(label, Real) and float(label) % 1:
                raise InputError(f"{label!r} looks like a score, not a label.")
            if word not in self._spellings and len(self._spellings) == MOST_CLASSES:
                raise InputError(f"There are more than {MOST_CLASSES} classes, which is the limit.")
            self._spellings.setdefault(word, label)
            self._numbers[label] = list(self._spellings).index(word)
        return self._numbers[label]


def _length(rows: Any) -> int:
    return len(rows) if isinstance(rows, list) else rows.shape[0]


def _read_confidence(confidence: Any) -> np.ndarray | None:
    try:
        numbers = None if confidence is None else pd.to_numeric(pd.Series(confidence))
    except (TypeError, ValueError):
        raise InputError("`confidence` must be one column of numbers.") from None
    return None if numbers is None else numbers.to_numpy(float, na_value=np.nan)
