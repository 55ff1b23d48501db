"""The rows under review: their ids, texts, weak labels and other columns. It knows no answers."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from weakstrong.errors import InputError
from weakstrong.linalg.rows import Rows
from weakstrong.review.model.votes import NO_LABEL, Votes
from weakstrong.review.state.assumptions import against_items
from weakstrong.review.state.poll import CONSENSUS, Poll, by_item, read_poll
from weakstrong.review.state.settings import Settings, nearby, place_of
from weakstrong.tables.cells import as_text, fold
from weakstrong.tables.classes import Classes
from weakstrong.tables.confidence import grade_distances, read_confidence
from weakstrong.tables.copies import row_digests
from weakstrong.tables.labels import MISSING, word_for
from weakstrong.tables.limits import MOST_ROWS, Limits
from weakstrong.tables.reader import TableReader, read_table
from weakstrong.tables.source import opening
from weakstrong.tables.table import Table
from weakstrong.tables.user_file import UserFile, interpret, read_features
from weakstrong.tables.variables import typed_column

# Objections that earlier releases raised in fewer cases, and which must not lock answers away.
WIDENED = ["wrapped", "0 and -1", "holds positive"]


@dataclass(frozen=True, eq=False)
class Items:
    """Arrays are by row. Rows with the same number are copies of one item.

    The model counts the items from 0 in the order of their first rows, as `votes.items` does. The
    log knows them by `numbers`, which outlast any change to the file.
    """

    file: UserFile
    fields: list[str]  # the text columns
    weak: dict[str, np.ndarray]  # the file's columns, the main one first
    strong: np.ndarray
    pilot: np.ndarray
    confidence: np.ndarray | None
    ids: np.ndarray  # digests
    texts: np.ndarray
    numbers: np.ndarray
    added: dict[str, np.ndarray] = field(default_factory=dict)  # weak columns from Python
    as_asked: np.ndarray | None = None  # the weak labels, with answered rows' as they were then
    untaught: frozenset[int] = frozenset()  # items answered beside another main annotator
    levels: dict[str, list[str]] = field(default_factory=dict)
    # What a stored review assumed of these rows, and is false. It then gives no estimates.
    false_assumptions: Sequence[str] = ()
    notes: Sequence[str] = ()  # on what a stored review now takes otherwise
    whole: Table | None = None  # if some of its rows are no items, which the export still has
    poll: Poll | None = None  # if the user's rows were votes. Each row here is then an item
    _typed: dict[str, pd.Series] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def classes(self) -> Classes:
        return self.file.classes

    @property
    def annotators(self) -> dict[str, np.ndarray]:
        return self.weak | self.added

    @cached_property
    def votes(self) -> Votes:
        weak = np.column_stack(list(self.annotators.values()))
        classes = max(self.classes.voted, int(weak.max()) + 1)
        polled = self.poll.crowd if self.poll else None
        return Votes(weak, classes, self.file.items, self.confidence, polled)

    @cached_property
    def item_numbers(self) -> np.ndarray:
        return self.numbers[self.file.first_rows]

    @cached_property
    def places(self) -> dict[int, int]:
        """From an item's number to its place in the model."""
        return {number: place for place, number in enumerate(self.item_numbers.tolist())}

    def row_of(self, item: int) -> int:
        return int(self.file.first_rows[self.places[item]])

    @property
    def given(self) -> Table:
        """The rows that Python's positions count."""
        return self.poll.table if self.poll else self.file.table

    @property
    def weak_columns(self) -> list[str]:
        """Their names in `given`."""
        return [self.poll.weak] if self.poll else list(self.weak)

    def as_given(self, values: Any) -> Any:
        """From an array with an entry for each row here, to one for each row of `given`."""
        return values[self.poll.items] if self.poll else values

    def from_given(self, cells: list[Any], name: str) -> list[Any]:
        """The other way."""
        if not self.poll:
            return cells
        self.poll.require_by_item(cells, name)
        return [cells[row] for row in self.positions]

    @cached_property
    def positions(self) -> np.ndarray:
        """Of each row here, in `given`."""
        return self.poll.first_rows if self.poll else np.arange(len(self))

    def position_of(self, item: int) -> int:
        return int(self.positions[self.row_of(item)])

    def table_with(self, names: list[str]) -> Table:
        """The file's table, once these columns are known to fit its rows."""
        if self.poll:
            for name in names:
                self.poll.require_by_item(self.given.column(name), name)
        return self.file.table

    def numbered(self, numbers: np.ndarray) -> "Items":
        items = pd.factorize(numbers)[0]
        same = np.array_equal(items, self.file.items)
        return replace(
            self, numbers=numbers, file=self.file if same else replace(self.file, items=items)
        )

    def text_of(self, item: int) -> str:
        return self.file.item_texts[self.places[item]] if self.fields else ""

    def shown(self, item: int) -> dict[str, str]:
        """Its texts, by the fields' names. Where its rows differ, it has the texts of them all."""
        rows = np.flatnonzero(self.numbers == item)
        rows = rows[~pd.Index(self.texts[rows]).duplicated()]
        return {
            name: "\n\n".join(dict.fromkeys(filter(None, (cells[row].strip() for row in rows))))
            for name, cells in zip(self.fields, self.file.text_columns, strict=True)
        }

    def column(self, name: str) -> pd.Series:
        """One of the other columns, as numbers or categories."""
        if name not in self._typed:
            self._typed[name] = typed_column(self.table_with([name]), name, self.levels.get(name))
        return self._typed[name]


def items_of(
    table: Table, features: Rows | None, settings: Settings, accepted: Container[str] | None = None
) -> Items:
    if not settings.weak:
        raise InputError("Name the column of weak labels with --weak.")
    experts = [name for name in (settings.pilot, settings.strong) if name]
    labels = [*settings.weak, *experts]
    if accepted is None:
        accepted = [*settings.accepted, *(WIDENED if settings.predates_checks else [])]
    whole = table
    if not settings.predates_checks and features is None and settings.text:
        table = _without_empty_rows(table, labels, settings)
    file = interpret(
        table, settings.text, labels, features, settings.positive,
        missing=settings.missing, id=settings.id, classes=settings.classes,
        annotators=len(settings.weak), accepted=accepted,
    )  # fmt: skip
    nothing, count = np.full(len(table.numbers), NO_LABEL), len(settings.weak)
    items = Items(
        file,
        list(map(table.spelled, settings.text)),
        dict(zip(map(table.spelled, settings.weak), file.labels[:count], strict=True)),
        file.labels[-1] if settings.strong else nothing,
        file.labels[count] if settings.pilot else nothing,
        _confidence(file, settings),
        *row_digests(file.text_digests, file.ids, features),
        numbers=file.items,
        levels=settings.levels,
        whole=None if whole is table else whole,
    )
    false = [why for name, why in file.waived.items() if name not in settings.accepted]
    false += against_items(items, are_votes=bool(settings.annotator))
    if false and (settings.annotator or not settings.predates_checks):
        raise InputError(false[0])
    if settings.annotator:
        return _of_votes(items, settings)
    return replace(items, false_assumptions=false)


def _confidence(file: UserFile, settings: Settings) -> np.ndarray | None:
    """A grade stands in for one, but not for a single vote, or in a review begun without it."""
    if settings.confidence:
        return read_confidence(file.table, settings.confidence, settings.missing)
    if settings.positive and not (settings.annotator or settings.predates_checks):
        return grade_distances(file.table, settings.weak[0], file.labels[0])
    return None


def _of_votes(votes: Items, settings: Settings) -> Items:
    assert settings.annotator
    poll = read_poll(votes.file, votes.weak_columns[0], settings.annotator)
    file, rows = by_item(votes.file, poll), poll.first_rows
    nothing = np.full(len(rows), NO_LABEL)
    return replace(
        votes,
        file=file,
        weak={CONSENSUS: file.labels[0]},
        strong=file.labels[-1] if settings.strong else nothing,
        pilot=file.labels[1] if settings.pilot else nothing,
        ids=votes.ids[rows],
        texts=votes.texts[rows],
        numbers=file.items,
        poll=poll,
    )


def _without_empty_rows(table: Table, labels: list[str], settings: Settings) -> Table:
    """A row with neither a text nor a label, such as one of units, is no item."""
    empty = set(range(len(table.numbers)))
    for cells in map(table.column, settings.text):
        empty = {row for row in empty if not cells[row].strip()}
    for cells in map(table.column, labels if empty else []):
        empty = {row for row in empty if word_for(cells[row]) in MISSING}
    if empty and settings.from_python:  # whose rows must keep their positions
        raise InputError(
            f"row {min(empty)} has neither a text nor a label, so it is no item. Drop the "
            f"{len(empty):,} such rows."
        )
    return table.without(empty, "neither a text nor a label, which makes no item")


def with_column(items: Items, name: str, labels: list[Any], settings: Settings) -> Items:
    """With one more weak column, or a new version of one."""
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"A weak column needs a name, not {name!r}.")
    if len(labels) != (rows := len(items.given.numbers)):
        raise InputError(f"The review has {rows:,} rows, but `labels` has {len(labels):,}.")
    labels = items.from_given(labels, "labels")
    gaps, numbers = {"", *map(word_for, settings.missing)}, {}
    for cell in dict.fromkeys(map(as_text, labels)):
        known = None if word_for(cell) in gaps else items.classes.choose(cell, may_add=False)
        numbers[cell] = NO_LABEL if known is None else items.classes.names.index(known)
    if (column := np.array([numbers[as_text(cell)] for cell in labels])).max() == NO_LABEL:
        raise InputError("`labels` has no labels.")
    name = next((known for known in items.annotators if fold(known) == fold(name)), name)
    return replace(items, added=items.added | {name: column}, as_asked=None, untaught=frozenset())


def read_items(
    state: Path,
    settings: Settings,
    reader: TableReader = read_table,
    accepted: Container[str] | None = None,
    is_named: bool = True,
) -> Items:
    """Unless the file `is_named` by the user just now, the state may have lost track of it."""
    paths = [
        nearby(place_of(state, place)) if place else None
        for place in (settings.file_path, settings.features_path)
    ]
    for path in filter(None, paths):
        if not is_named and not path.is_file():
            raise InputError(
                f"The review in {state} cannot find {path}. Resume it once with the file named, "
                "which records where that is now."
            )
    return items_in(paths[0] or Path(), paths[1], settings, reader, accepted)


def items_in(
    path: Path,
    features: Path | None,
    settings: Settings,
    reader: TableReader = read_table,
    accepted: Container[str] | None = None,
) -> Items:
    named = settings.id, settings.annotator, settings.pilot, settings.strong, settings.confidence
    with opening(path):
        wanted = [*settings.text, *settings.weak, *filter(None, named)]
        table = reader(path, wanted, settings.encoding, Limits(MOST_ROWS))
        table = table.without_top(settings.skip_rows)
    matrix = read_features(features, len(table.numbers)) if features else None
    with opening(path):
        return items_of(table, matrix, settings, accepted)
