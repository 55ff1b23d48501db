"""A pickled review holds plain data, so that it outlasts any change to the classes here."""

from pathlib import Path
from typing import Any

from weakstrong.errors import InputError
from weakstrong.linalg.views import Views
from weakstrong.review.learning import learned
from weakstrong.review.migrations import object_pickles
from weakstrong.review.model import Model
from weakstrong.review.opening import as_used
from weakstrong.review.state.editions import followed
from weakstrong.review.state.items import Items, items_of
from weakstrong.review.state.log import Log
from weakstrong.review.state.records import TABLES, Edition
from weakstrong.review.state.settings import Settings
from weakstrong.tables.table import Table

FORMAT = 1
Saved = dict[str, Any]


def saved(log: Log, items: Items, model: Model) -> Saved:
    """With the rows' features, so that it opens without a sentence model."""
    features = items.file.features
    return {
        "format": FORMAT,
        "state": str(log.file.place) if log.file else None,
        "settings": log.settings,
        "log": {name: list(map(tuple, log[kind])) for kind, name in TABLES.items()},
        "table": items.given.plain(),
        "features": None if features is None else items.as_given(features),
        "views": tuple(model.views),
        "encoder": model.encoder,
    }


def restored(state: Saved) -> tuple[Log, Items, Model]:
    """One with a state file catches up with that when it is next used."""
    if "format" not in state:
        state = object_pickles.upgrade(state)
    if state["format"] != FORMAT:
        raise InputError("This review was saved by a later weakstrong. Upgrade to open it.")
    log = Log(Path(state["state"]) if state["state"] else None)
    log.settings = state["settings"]
    for kind, name in TABLES.items():
        log[kind].extend(kind(*values) for values in state["log"][name])
    settings = Settings.stored(log.settings)
    items = items_of(Table(**state["table"]), state["features"], settings)
    items = as_used(followed(items, log[Edition]), log.records)
    return log, items, learned(items, settings, state["encoder"], Views(*state["views"]))
