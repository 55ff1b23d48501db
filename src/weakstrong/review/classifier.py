"""The classifier that comes out of a review, and how good it is on new rows."""

from functools import partial
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

from weakstrong.features.classifier import ReviewClassifier, predict_others
from weakstrong.features.plain_pipeline import plain_pipeline
from weakstrong.linalg.views import Views
from weakstrong.pool.estimates import Estimator
from weakstrong.pool.held_out import accuracy
from weakstrong.pool.reviewer import Reviewer
from weakstrong.review.export import as_cells
from weakstrong.review.opening import Opened
from weakstrong.review.summary import interval


def accuracies(
    method: Reviewer, views: Views, estimator: Estimator, covered: np.ndarray | bool = True
) -> pd.DataFrame:
    """How often the classifier and the first annotator agree with the expert. NaN if unknown."""
    classes = max(method.votes.classes, max(method.answers.values(), default=0) + 1)
    weak = estimator.error_rates(classes).set_index("annotator").reindex([0]).iloc[0]
    rows = [
        accuracy(method, partial(predict_others, views), covered),
        (1 - weak.share, 1 - weak.high, 1 - weak.low),
    ]
    return pd.DataFrame(rows, ["classifier", "weak"], ["accuracy", "low", "high"])


def trained(review: Opened) -> ReviewClassifier:
    labels, chances = (column[review.pool.file.first_rows] for column in review.session.corrected())
    return ReviewClassifier().fit_encoded(review.encoder, review.views, labels, chances)


def save_pipeline(review: Opened, path: Path) -> Path:
    """It predicts the labels as the export spells them. Returns where it went."""
    file = review.pool.file
    labels, chances = (column[file.first_rows] for column in review.session.corrected())
    names = np.array(as_cells(labels, review.session.classes))
    pipeline = plain_pipeline(review.encoder, file.item_texts, names, chances)
    return review.outputs.write(path, partial(joblib.dump, pipeline))


def in_words(review: Opened) -> str:
    table = accuracies(review.session.method, review.views, review.estimator, review.covered)
    if table.accuracy.isna().any():
        return "Too few random rows are answered to tell how good the classifier is."
    ours, weak = map(interval, table.rename(columns={"accuracy": "share"}).itertuples())
    return (
        "Accuracy on new rows like the review's:\n"
        f"  the classifier: {ours}\n  {review.pool.annotators[0]}: {weak}"
    )
