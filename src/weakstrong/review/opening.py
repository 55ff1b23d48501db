"""Begin or resume the review of a file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from weakstrong.errors import InputError
from weakstrong.pool.estimates import Estimator
from weakstrong.pool.evidence import Evidence, Recipe
from weakstrong.pool.questions import brought
from weakstrong.pool.reviewer import Reviewer
from weakstrong.pool.votes import Votes
from weakstrong.review.outputs import Outputs, require_own
from weakstrong.review.roster import Roster, follow_ids
from weakstrong.review.session import Session
from weakstrong.review.settings import EXPERTS, FIXED, Settings, files_of, remembered, settle
from weakstrong.review.state import Answer, Asked, Frozen, State, open_state, parsed
from weakstrong.tables.copies import items_by_content
from weakstrong.tables.limits import Limits
from weakstrong.tables.pool_file import MOST_ROWS, PoolFile, read_pool_file
from weakstrong.tables.reader import read_table
from weakstrong.tables.source import opening
from weakstrong.tables.user_file import UserFile

if TYPE_CHECKING:
    from weakstrong.features.encoder import Encoder
    from weakstrong.linalg.views import Views


@dataclass
class Opened:
    pool: PoolFile
    settings: Settings
    session: Session
    encoder: "Encoder"
    views: "Views"
    outputs: Outputs
    news: list[str]  # how the file differs from the last time
    _estimators: dict[int, Estimator] = field(default_factory=dict)

    @property
    def covered(self) -> np.ndarray:
        """The rows that the estimates are about."""
        return self.session.roster.joined <= self.session.coverage.edition

    @property
    def estimator(self) -> Estimator:
        if (edition := self.session.coverage.edition) not in self._estimators:
            self._estimators[edition] = Estimator(
                self.session.method, self.pool.groups, self.covered
            )
        return self._estimators[edition]


@contextmanager
def open_review(
    path: Path,
    state_path: Path,
    features: Path | None = None,
    on_reading: Callable[[UserFile], None] = lambda file: None,
    outputs: Sequence[Path] = (),
    thaw: bool = False,
    **given: Any,
) -> Iterator[Opened]:
    """`given` are the flags, and `thaw` ends a closing check. A refusal, also one by `on_reading`
    or of the `outputs`, leaves the state as it was."""
    for one in filter(None, (path, features)):
        with opening(one, 10**12):  # a missing file gets the reader's message
            one.stat()
    stored = _stored(state_path)
    settings = settle(stored, state_path, path, features, **given)
    # The flags' own spellings, where they name the same columns, make the clearer messages.
    names = {key: given.get(key) or settings[key] for key in ("text", "positive", "missing")}
    weak = given["weak"] if len(given["weak"]) == len(settings["weak"]) else settings["weak"]
    single: Settings = {key: next(iter(settings[key]), None) for key in ("id", *EXPERTS)}
    pool = read_pool_file(
        path, weak=weak, features=features, as_first_released=settings["reader"] == 1, **names,
        **{key: settings[key] for key in ("confidence", "by", "classes", "encoding")},
        **single,
    )  # fmt: skip
    file = pool.file
    if settings["reader"] == 1:
        file.notes.extend(
            _about_old_rows(file, path, [*names["text"], *weak], settings["encoding"])
        )
    if len({*map(str.casefold, given["weak"])}) > len(weak):
        file.notes.append(
            f"This review was begun with {weak[0]!r} as its only --weak, and keeps that."
        )
    votes = Votes(pool.weak, file.classes.voted, file.items, pool.confidence)
    on_reading(file)
    for output in () if stored else outputs:  # before there is a state to leave behind
        require_own(output)
    # Imported here, so that a refusal does not wait for scikit-learn.
    from weakstrong.features.encoder import Encoder
    from weakstrong.sources.user_model import user_model

    encoder = Encoder(*user_model(settings["embed"]))
    with open_state(state_path) as state:
        with state.transaction():
            # Again, since another process may have begun a review here while the file was read.
            stored = state.settings()
            settings = settle(stored, state_path, path, features, **given)
            own = Outputs(state, file if "begun_in_format" in settings else None)
            for output in outputs:
                require_own(output, own)
            if thaw and _is_frozen(state):
                state.add(Frozen("{}"))
            _require_same_task(file, state, stored, settings)
            roster, news = _roster(file, state, stored, settings)
            views = encoder.fit_transform(file.item_texts, file.item_features)
            evidence = Evidence(views, votes, Recipe(), settings["seed"], strong=pool.strong)
            chosen = ("goal", "seed", "random_share", "fewest_errors")
            method = Reviewer(evidence, **{key: settings[key] for key in chosen})
            known = brought(pool.strong, pool.pilot)
            session = Session(method, state, settings["budget"], file.classes, known, roster)
            state.store_settings(settings)
        yield Opened(pool, settings, session, encoder, views, own, news)


@contextmanager
def reopen(
    state_path: Path, outputs: Callable[[list[Path | None]], list[Path]] = lambda inputs: []
) -> Iterator[Opened]:
    """A review from its state file alone. `outputs` is told its inputs, which it must spare."""
    stored = stored_settings(state_path)
    path, features = files_of(stored, state_path)
    flags = {key: stored[key] for key in FIXED}
    written = outputs([path, features, state_path])
    with open_review(path, state_path, features, outputs=written, **flags) as opened:
        yield opened


def stored_settings(state_path: Path) -> Settings:
    if not (stored := _stored(state_path)):
        raise InputError(f"There is no review in {state_path}.")
    return stored


def _stored(state_path: Path) -> Settings:
    if not state_path.exists():
        return {}
    with open_state(state_path) as state:
        stored = state.settings()
        return remembered(stored) if stored or state.read(Answer) else {}


def _is_frozen(state: State) -> bool:
    return any(parsed(one.frozen) for one in state.read(Frozen)[-1:])


def _require_same_task(file: UserFile, state: State, stored: Settings, settings: Settings) -> None:
    """A new row or --classes can turn 0 and 1 from no and yes into two classes of many."""
    settings["yes_or_no"] = file.classes.yes_or_no
    before = stored.get("yes_or_no", True)
    if before != settings["yes_or_no"] and state.read(Answer):
        kinds = "one of named classes", "a yes/no task"
        raise InputError(
            f"The review was begun as {kinds[before]}, and would now be {kinds[not before]}. Its "
            "answers are untouched. Go back to the earlier labels or --classes, or give --state a "
            "new path to begin another."
        )


def _roster(
    file: UserFile, state: State, stored: Settings, settings: Settings
) -> tuple[Roster | None, list[str]]:
    if not settings["id"]:
        return None, []
    is_new = "edition" not in stored or stored["file_sha256"] != settings["file_sha256"]
    if "edition" not in stored and stored:
        regrouped = not stored.get("id") and not np.array_equal(
            file.items, items_by_content(file.texts, file.features)
        )
        if regrouped or not {one.item for one in state.read(Asked)} <= set(
            file.first_rows.tolist()
        ):
            raise InputError(
                "The review was begun with no --id, and this one would change which rows are one "
                "item. Its answers are untouched. Leave --id out, or give --state a new path."
            )
    elif is_new and _is_frozen(state):
        raise InputError(
            "The file has changed, and the closing check is about the earlier one. Go back to "
            "that, or give the check up with `weakstrong review ... --check off`."
        )
    settings["edition"] = stored.get("edition", 0) + is_new
    return follow_ids(file, state, settings["edition"], is_new)


def _about_old_rows(
    file: UserFile, path: Path, wanted: list[str], encoding: str | None
) -> list[str]:
    with suppress(InputError):
        today = read_table(path, wanted, encoding, Limits(MOST_ROWS))
        if today.numbers != file.table.numbers:
            return [
                "An earlier release began this review, and read the file's quotation marks or "
                f"headers differently: it found {len(file.items):,} rows, and this one finds "
                f"{len(today.numbers):,}. The review keeps the earlier rows, so that each answer "
                "stays on its own. To read the file anew, give --state a new path."
            ]
    return []
