"""What a state file remembers of the command, and which changes to it a review can take."""

import json
import os
from pathlib import Path
from typing import Any

import weakstrong
from weakstrong.errors import InputError
from weakstrong.files import sha256
from weakstrong.plain_text import quoted
from weakstrong.pool.reviewer import RANDOM_SHARE
from weakstrong.review.formats import Damaged
from weakstrong.tables.cells import fold
from weakstrong.tables.source import opening

Settings = dict[str, Any]

MOST_BUDGET = 5_000
READER = 2  # the rules that cut a file into rows; raise it, and keep the old ones, if they change
# These decide what a stored answer means, so they never change.
EXPERTS = ("strong", "pilot")
FIXED: Settings = {name: [] for name in ("text", "weak", "positive", "missing", "id", *EXPERTS)}
# These keep their last value until they are given again.
FREE: Settings = {
    "budget": 500,
    "goal": "labels",
    "random_share": RANDOM_SHARE,
    "fewest_errors": False,
    "seed": 0,
    "classes": [],
    "confidence": None,
    "by": None,
    "embed": False,
    "encoding": None,
    "question": None,
    "codebook": None,
    "overlap": 0.0,
}
HASHES = ("file_sha256", "features_sha256")
LONGEST_CODEBOOK = 10**6  # bytes


def settle(
    stored: Settings, state: Path, file: Path, features: Path | None, **given: Any
) -> Settings:
    """The settings to go on with. It refuses a state that belongs to another review."""
    if (given.get("budget") or 0) > MOST_BUDGET:
        raise InputError(f"--budget is {given['budget']:,}, and the limit is {MOST_BUDGET:,}.")
    fixed: Settings = {
        "file_sha256": sha256(file),
        "features_sha256": features and sha256(features),
    }
    for name in FIXED:
        values = given.get(name) or []
        folded = [fold(value) for value in ([values] if isinstance(values, str) else values)]
        fixed[name] = sorted(set(folded)) if name in ("positive", "missing") else folded
    fixed["weak"] = list(dict.fromkeys(fixed["weak"]))
    if fixed["pilot"] and fixed["pilot"] == fixed["strong"]:
        raise InputError("--strong and --pilot name the same column. Give it to one of them.")
    if stored:
        stored = remembered(stored)
        # Format 1's release kept only the last --weak, and its command must still resume it.
        if stored.get("begun_in_format") == 1 and stored["weak"] == [fold(given["weak"][-1])]:
            fixed["weak"] = stored["weak"]
        same = all(stored[name] == fixed[name] for name in HASHES)
        # Once the state has the ids, the files may change. It takes the ids only before that.
        follows = "edition" in stored and bool(stored["features_sha256"]) == bool(features)
        loose = [*HASHES] if follows else ["id"] if same and not stored["id"] else []
        # The same column may be declared a random sample later, or no longer one.
        if sorted(stored["strong"] + stored["pilot"]) == sorted(fixed["strong"] + fixed["pilot"]):
            loose += EXPERTS
        _require_same(stored, {key: fixed[key] for key in fixed if key not in loose}, file, state)
    begun = {"file_name": file.name, "begun_by_version": weakstrong.__version__, "reader": READER}
    chosen = {name: given[name] for name in FREE if given.get(name) is not None}
    places = {"file_path": seen_from(state, file), "features_path": seen_from(state, features)}
    return FREE | begun | stored | fixed | chosen | places


def remembered(stored: Settings) -> Settings:
    """With what the first release did not store."""
    settings = FIXED | FREE | {"reader": 1} | stored
    typed = {name: type(value) for name, value in (FIXED | FREE).items() if value is not None}
    typed |= {"file_name": str, "file_sha256": str}
    for name, kind in typed.items():
        if not isinstance(settings.get(name), int | float if kind is float else kind):
            raise Damaged(f"its setting {name!r} is missing or wrong")
    return {"features_sha256": None} | settings


def files_of(stored: Settings, state: Path) -> tuple[Path, Path | None]:
    """The reviewed file and its features, for a command that is given only the state."""
    found: list[Path | None] = []
    for kind, place in (
        ("file", stored.get("file_path") or stored["file_name"]),
        ("features", stored.get("features_path")),
    ):
        path = place_of(state, place) if place else None
        if stored[f"{kind}_sha256"] and not (path and path.is_file()):
            raise InputError(
                f"The review in {state} cannot find its {kind}{f' at {path}' if path else ''}. Run "
                "its `weakstrong review` command once more, which records where that is now."
            )
        found.append(path)
    return found[0] or Path(), found[1]


def place_of(state: Path, stored: str) -> Path:
    return Path(os.path.normpath(state.resolve().parent / stored))


def read_codebook(path: Path) -> str:
    with opening(path, LONGEST_CODEBOOK):
        try:
            return path.read_text(json.detect_encoding(path.read_bytes())).strip()
        except UnicodeDecodeError:
            raise InputError("a codebook must be plain text. Save it as .txt, in UTF-8.") from None


def seen_from(state: Path, path: Path | None) -> str | None:
    """Relative where it can be, so that the folder can be moved as a whole."""
    if path is None:
        return None
    path, folder = path.resolve(), state.resolve().parent
    return Path(os.path.relpath(path, folder) if path.anchor == folder.anchor else path).as_posix()


def _require_same(stored: Settings, given: Settings, path: Path, state: Path) -> None:
    for name, value in given.items():
        if stored[name] == value:
            continue
        if name == "file_sha256":
            cause = f"{stored['file_name']!r} as it was then; {path} has changed or is another file"
        elif name == "features_sha256":
            cause = "other --features" if stored[name] else "no --features"
        else:
            cause = f"--{name} {quoted(stored[name])}" if stored[name] else f"no --{name}"
        raise InputError(
            f"The review in {state} was begun with {cause}. Its answers are untouched. "
            "Go back to that to resume it, or give --state a new path to begin another."
            + " To let the file grow or be sorted, first resume it once as it was, with --id."
            * (name == "file_sha256")
        )
