"""What a review's log can hold. Each class is a table of the state file, and only grows.

An `item` is a number that a text keeps for good. The log gives each record its `id` and its `time`,
which is UTC in ISO 8601. `arrays` are stored as a NumPy .npz file, and lists as JSON. One more
table, `settings`, has a `name` and a JSON `value` for each flag.
"""

from typing import Any, NamedTuple, TypeVar

import numpy as np

YES, NO, LABEL, SKIP, UNDO = "yes", "no", "label", "skip", "undo"
SETTLED = "settled"  # the reason of an answer that overrules all others for its item
Arrays = dict[str, np.ndarray]


class Edition(NamedTuple):
    """The rows at some time: digests of their `ids` and `texts`, their `items`, and their labels.

    `weak` has the file's `columns` and then those that were `added` in Python. `brought` has the
    labels of --strong and of --pilot. With --annotator, `votes` is a digest of them all.
    """

    classes: list[str]
    columns: list[str]
    added: list[str]
    arrays: Arrays
    last_answer: int = 0  # its id in the log
    id: int = 0
    time: str = ""


class StoredPlan(NamedTuple):
    """A `model.questions.Plan`. It serves for as long as the review has the same `purpose`."""

    purpose: str
    edition: int
    learned: int
    classes: list[str]
    arrays: Arrays
    id: int = 0
    time: str = ""


class Asked(NamedTuple):
    """A question or a pilot's row, in order. `model.questions` has the reasons."""

    item: int
    reason: str
    chance: float | None  # the probability of a draw, under the name of its stored column
    edition: int
    plan: int | None  # the latest at the time
    id: int = 0
    time: str = ""


class Answer(NamedTuple):
    """Each expert's last one on an item stands. The first expert's counts, until one is SETTLED."""

    item: int
    answer: str
    reason: str
    label: str | None = None  # the class's name, where the answer is LABEL
    expert: str | None = None
    batch: str | None = None
    undoes: int | None = None  # one entry. An UNDO without it withdraws all of its expert's
    id: int = 0
    time: str = ""

    @property
    def said(self) -> str:
        return self.label or self.answer


class Note(NamedTuple):
    item: int
    note: str
    expert: str | None = None
    batch: str | None = None
    id: int = 0
    time: str = ""


class Hold(NamedTuple):
    """A question comes to an expert's screen or batch or, if not `held`, leaves it."""

    item: int
    expert: str | None
    batch: str | None
    held: int = True
    id: int = 0
    time: str = ""


class Seen(NamedTuple):
    """What an expert had said of an item when they could first see a colleague's answer to it."""

    item: int
    expert: str | None
    said: str
    id: int = 0
    time: str = ""


class Batch(NamedTuple):
    """A sheet that was written."""

    code: str
    expert: str | None
    items: list[int]
    id: int = 0
    time: str = ""


class Frozen(NamedTuple):
    """The start of a closing check or, if it is empty, its end."""

    frozen: dict[str, Any]
    id: int = 0
    time: str = ""


class Output(NamedTuple):
    """A file that the review wrote, and so may replace."""

    sha256: str
    id: int = 0
    time: str = ""


Record = TypeVar(
    "Record", Edition, StoredPlan, Asked, Answer, Note, Hold, Seen, Batch, Frozen, Output
)
Records = dict[type, list[Any]]  # by kind, each in the order of the log
TABLES: dict[Any, str] = {
    Edition: "editions",
    StoredPlan: "plans",
    Asked: "questions",
    Answer: "log",
    Note: "notes",
    Hold: "holds",
    Seen: "seen",
    Batch: "batches",
    Frozen: "checks",
    Output: "outputs",
}


class Damaged(Exception):
    """A state file holds what no release would have written."""
