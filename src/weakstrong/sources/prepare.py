"""The step that turns raw files into a task and its card."""

from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.errors import InputError
from weakstrong.files import write_json
from weakstrong.sources.features import unit_rows, vectorize
from weakstrong.sources.items import Items
from weakstrong.sources.task import Task


def prepare(
    reader: str,
    reader_digest: str,  # only there so that editing the reader reruns the step
    options: dict[str, Any],
    about: dict[str, Any],
    raw: list[Path],
    task: Path,
    card: Path,
) -> None:
    items = import_module(f"weakstrong.sources.{reader}").read(*raw, **options)
    write_task(items, about, task, card)


def write_task(items: Items, about: dict[str, Any], task: Path, card: Path) -> None:
    """`about` has the card's fields that do not come from the items."""
    name, content = about["dataset"], items.content
    weak, strong = (np.where(side, 1, -1).astype(np.int8) for side in (items.weak, items.strong))
    if not len(weak):
        raise InputError(f"{name} has no items left. The filters dropped: {items.dropped}.")
    X = unit_rows(content) if isinstance(content, np.ndarray) else vectorize(content)
    Task(name, X, weak, strong, np.asarray(items.ids, dtype=str)).save(task)
    verified = items.verified and about["status"] == "ok"
    fields = {
        "dataset": name,
        "title": about["title"] if verified else f"{about['title']} (unverified)",
        "status": "ok" if verified else "unverified",
        **{key: about[key] for key in ("simulated", "control", "query_rate", "c")},
        "items": X.shape[0],
        "terms": X.shape[1],
        "weak_positives": int(np.sum(weak > 0)),
        "strong_positives": int(np.sum(strong > 0)),
        "disagreements": int(np.sum(weak != strong)),
        "dropped": items.dropped,
        "raw_files": about["raw_files"],
    }
    write_json(fields, card)
