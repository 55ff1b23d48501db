"""From format 2 to format 3.

Format 2 knew a file by its bytes, and an item by its first row's place or by its id. It kept
no weak labels and no guesses, so both are taken from the file, if that is as it was.
"""

import hashlib
from collections import Counter
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from weakstrong.errors import InputError
from weakstrong.files import sha256
from weakstrong.review.migrations.format_1 import read_as_then
from weakstrong.review.migrations.old_draws import log_with_plans
from weakstrong.review.model.votes import NO_LABEL
from weakstrong.review.state.editions import edition_of
from weakstrong.review.state.items import Items, read_items
from weakstrong.review.state.log import Log
from weakstrong.review.state.records import (
    Answer,
    Asked,
    Batch,
    Damaged,
    Edition,
    Frozen,
    Hold,
    Note,
    Output,
)
from weakstrong.review.state.settings import GO_BACK, Settings, place_of
from weakstrong.review.state.state_file import parsed
from weakstrong.tables.copies import digests_of
from weakstrong.tables.reader import TableReader, read_every_row, read_table

TABLES = ("log", "questions", "notes", "items", "holds", "batches", "outputs", "checks")
Old = dict[str, list[dict[str, Any]]]  # the rows of each table


class _Everything:
    def __contains__(self, objection: object) -> bool:
        return True


def reader_for(settings: Settings) -> TableReader:
    """A review keeps the rules that cut its file into rows, or an answered row could vanish."""
    readers: dict[int, TableReader] = {1: read_as_then, 2: read_every_row}
    return readers.get(settings.reader, read_table)


def upgrade(log: Log, given: dict[str, Any]) -> None:
    assert log.file
    database, state, stored, old = log.file.database, log.file.path, log.file.settings(), Old()
    for table in TABLES:
        rows = database.execute(f"SELECT * FROM {table} ORDER BY rowid")
        names = [column[0] for column in rows.description]
        old[table] = [dict(zip(names, row, strict=True)) for row in rows.fetchall()]
    for table in (*TABLES, "settings"):
        database.execute(f"DROP TABLE {table}")
    log.file.create()
    state.chmod(0o600)
    if not stored and not old["log"]:
        return
    try:
        settings = _settings(stored, given)
        items, settings, is_as_it_was = _file(state, settings, stored, old)
        _fill(log, old, items, stored.get("edition", 1), is_as_it_was, settings)
    except (KeyError, IndexError, TypeError) as error:
        raise Damaged(f"it has a value that does not fit: {error}") from None
    log.store_settings(asdict(settings))


def _settings(stored: dict[str, Any], given: dict[str, Any]) -> Settings:
    values = {field.name: stored[field.name] for field in fields(Settings) if field.name in stored}
    values |= {name: next(iter(stored.get(name, [])), None) for name in ("id", "strong", "pilot")}
    values |= {"by": [stored["by"]] if stored.get("by") else [], "text": stored["text"]}
    values |= {name: given[name] for name in ("file_path", "features_path") if given.get(name)}
    defaults = Settings(file_path=stored["file_name"], goal="labels", reader=1)
    return Settings.stored(asdict(defaults) | values)


def _file(
    state: Path, settings: Settings, stored: dict[str, Any], old: Old
) -> tuple[Items, Settings, bool]:
    if stored.get("features_sha256") and not settings.features_path:
        raise InputError(f"The review in {state} was begun with --features. {GO_BACK}")
    items = read_items(state, settings, reader_for(settings), _Everything())
    if settings.reader == 1 and "none" in items.file.waived:  # it was a gap then
        settings = replace(settings, missing=[*settings.missing, "none"])
        items = read_items(state, settings, reader_for(settings), _Everything())
    is_as_it_was = sha256(place_of(state, settings.file_path)) == stored["file_sha256"]
    is_frozen = any(parsed(row["frozen"]) for row in old["checks"][-1:])
    if not is_as_it_was and (is_frozen or not old["items"]):
        raise InputError(
            f"An earlier release began the review in {state}, and knew {stored['file_name']!r} by "
            "its bytes, which have changed. Its answers are untouched. Resume it once with the "
            "file as it was. After that, the file may change."
        )
    return items, replace(settings, accepted=list(items.file.waived)), is_as_it_was


def _fill(
    log: Log, old: Old, items: Items, edition: int, is_as_it_was: bool, settings: Settings
) -> None:
    checks = [parsed(row["frozen"]) for row in old["checks"]]
    for row in old["log"]:
        log.add(Answer(**row))
    for row in old["notes"]:
        log.add(Note(**row))
    for row in old["batches"]:
        listed = list(map(int, parsed(row["texts"])))
        log.add(Batch(row["code"], row["expert"], listed, time=row["time"]))
        for item in listed:
            log.add(Hold(item, row["expert"], row["code"], held=False, time=row["time"]))
    for row in old["holds"]:
        log.add(Hold(**row))
    for row in old["outputs"]:
        log.add(Output(**row))
    if old["items"]:
        items, then = _by_id(items, old, is_frozen=any(checks[-1:]))
        if gone := [row for row in old["items"] if not row["joined"]]:  # and may yet return
            log.add(_with_rows(then, then.arrays["items"] < 0, gone)._replace(id=edition - 1))
    else:
        then = edition_of(items := items.numbered(_by_place(items, old)))
    if not is_as_it_was:
        then = then._replace(columns=[], arrays=then.arrays | {"weak": then.arrays["weak"][:, :0]})
    log.add(then._replace(id=edition))
    for row, check in zip(old["checks"], checks, strict=True):
        # A file could not change during a check, but it could after one.
        is_known = is_as_it_was and (edition == 1 or row is old["checks"][-1])
        about = {"measure": "errors", "tilt": 1.0, "edition": edition * is_known}
        log.add(Frozen(check and check | about, time=row["time"]))
    joined = {row["item"]: row["joined"] or 1 for row in old["items"]}
    asked = [Asked(**row, plan=None) for row in old["questions"]]
    log_with_plans(log, asked, items, joined, edition * is_as_it_was, settings)


def _by_place(items: Items, old: Old) -> np.ndarray:
    """Format 1 could ask about several copies of an item. Each of those keeps its own answer."""
    asked, places = [row["item"] for row in old["questions"]], items.file.items
    if min(asked, default=0) < 0:
        raise Damaged("it has a question with no row")
    by_item = items.file.first_rows.copy()
    by_item[places[asked]] = asked
    numbers = by_item[places]
    numbers[asked] = asked
    return numbers


def _by_id(items: Items, old: Old, is_frozen: bool) -> tuple[Items, Edition]:
    """The file's items, with numbers past the state's for those that it does not know as they are.

    The edition has the others, and a row for each stored item that the file now lacks.
    """
    stored, file = {row["key"]: row for row in old["items"]}, items.file
    unused = 1 + max(row["item"] for row in old["items"])
    last_entry = {row["item"]: row["id"] for row in old["log"]}
    numbers, lacking = unused + np.arange(len(file.first_rows)), dict(stored)
    for place, (key, digest) in enumerate(zip(_keys(items), _digests(items), strict=True)):
        if (row := stored.get(key)) and row["joined"] and row["digest"] == digest:
            if is_frozen or last_entry.get(row["item"], np.inf) > row["changed_after"]:
                numbers[place] = lacking.pop(key)["item"]
            else:  # its answer was to a text that is not known
                lacking[key] = row | {"digest": "0" * 15 + "1"}
    items = items.numbered(numbers[file.items])
    missed = [row for row in lacking.values() if row["joined"]]
    return items, _with_rows(edition_of(items), items.numbers < unused, missed)


def _with_rows(edition: Edition, kept: np.ndarray, stored: list[dict[str, Any]]) -> Edition:
    """Some of its own rows, and then one with no labels for each of these stored items."""
    more = {
        "ids": digests_of(row["key"][3:] if row["key"].startswith("id ") else "" for row in stored),
        "texts": np.array([int(row["digest"], 16) for row in stored], np.uint64),
        "items": np.array([row["item"] for row in stored], np.int32),
    }
    for name in ("weak", "brought"):
        more[name] = np.full((len(stored), edition.arrays[name].shape[1]), NO_LABEL, np.int16)
    arrays = {
        name: np.concatenate([array[kept], more[name]]) for name, array in edition.arrays.items()
    }
    return edition._replace(arrays=arrays)


def _keys(items: Items) -> list[str]:
    """By item. One with no id was known by its text, or else by its place among the empty ones."""
    file, keys, seen = items.file, [], Counter[str]()
    for row in file.first_rows.tolist():
        if given := file.ids[row].strip():
            keys.append(f"id {given.encode(errors='backslashreplace').decode()}")
        else:
            seen[digest := f"{_digest(file.texts[row]):x}"] += 1
            keys.append(f"text {digest} {seen[digest]}")
    return keys


def _digests(items: Items) -> list[str]:
    """By item, of all its texts in any order."""
    file = items.file
    sums = [0] * len(file.first_rows)
    for item, digest in set(zip(file.items.tolist(), map(_digest, file.texts), strict=True)):
        sums[item] ^= digest
    return [f"{total:016x}" for total in sums]


def _digest(text: str) -> int:
    words = " ".join(text.split()).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.sha256(words).digest()[:8])
