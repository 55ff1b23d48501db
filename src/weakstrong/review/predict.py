"""`weakstrong predict`: label a new file with the classifier that a review gives."""

from functools import partial
from pathlib import Path

from weakstrong.errors import InputError
from weakstrong.plain_text import printable
from weakstrong.review.classifier import in_words, trained
from weakstrong.review.commands import check_paths
from weakstrong.review.export import as_cells, rounded, with_columns
from weakstrong.review.opening import reopen, stored_settings
from weakstrong.tables.limits import Limits
from weakstrong.tables.pool_file import MOST_ROWS
from weakstrong.tables.reader import read_table
from weakstrong.tables.source import opening
from weakstrong.tables.user_file import joined_texts, read_features
from weakstrong.tables.writer import WRITERS, check_fit


def predict(
    file: Path,
    state: Path,
    out: Path | None,
    text: list[str],
    features: Path | None,
    encoding: str | None,
) -> None:
    out = out or file.with_name(f"{file.name.partition('.')[0]}-predicted.csv")
    check_paths([file, features, state], out)
    stored = stored_settings(state)
    if bool(stored["features_sha256"]) != bool(features):
        raise InputError(
            "The review learned from --features, so give the new file's too."
            if stored["features_sha256"]
            else "The review learned from texts, so it cannot use --features."
        )
    with opening(file):
        table = read_table(file, text or stored["text"], encoding, Limits(MOST_ROWS))
        texts = joined_texts(table, text or stored["text"])
    matrix = read_features(features, len(texts)) if features else None
    check_fit(table, 2, out)
    print(
        f"{len(texts):,} rows.", *table.notes, "Learning from the review...", sep="\n", flush=True
    )

    with reopen(state, lambda inputs: check_paths(inputs, out)) as review:
        model, encoder = trained(review), review.encoder
        X = texts if matrix is None else (texts, matrix) if encoder.needs_texts else matrix
        found = model.predict_proba(X)
        best = model.classes_[found.argmax(axis=1)]
        added = {
            "predicted_label": as_cells(best, review.session.classes),
            "predicted_chance": rounded(found.max(axis=1)),
        }
        out = review.outputs.write(
            out, partial(WRITERS[out.suffix.lower()], with_columns(table, added))
        )
        print(f"The predictions are in {printable(str(out))}.", flush=True)
        print(printable(in_words(review)))
