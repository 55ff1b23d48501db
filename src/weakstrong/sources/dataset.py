"""What the catalog says about a data set and its raw files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any


class Annotator(StrEnum):
    """The kinds of weak annotator, in the order in which results are grouped."""

    EQUAL = "one of several equals"
    EARLIER_PASS = "an earlier pass"
    RULES = "rules"
    CROWD = "a crowd against experts"
    LANGUAGE_MODEL = "a language model"
    SIMULATED = "simulated"
    UNSTATED = "not stated"  # as for a user's own file


class Split(StrEnum):
    """What a source is to the studies."""

    TEST = "test set"  # no method or setting was chosen on it
    DEVELOPMENT = "development set"
    ORIGINAL = "the paper's data"
    OWN = "your own data"


@dataclass(frozen=True)
class RawFile:
    name: str
    source: str  # its key in the `addresses` setting
    sha256: str | None = None
    path: str | None = None  # under that address, if not its name


@dataclass(frozen=True)
class Dataset:
    title: str
    reader: str  # the module of this package whose `read(*files, **options)` gives the items
    files: tuple[RawFile, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    annotator: Annotator = Annotator.UNSTATED
    split: Split = Split.OWN
    simulated: bool = False
    control: bool = False  # strong labels are not expected to help
    query_rate: float = 0.2
    c: float | None = None  # None: the learner balances the classes as it goes
    source: str = ""  # shared by tasks that share their texts, which count once in a summary
    stand_in: str = ""  # the task that takes this one's place in the side studies, if it is run
    is_large: bool = False  # it has the stream orders of the `large_repeats` setting
    has_rare_positives: bool = False  # it has those of `rare_repeats`
    has_text: bool = True  # False where it is known to have numbers only, and nothing to embed
    # For a review, `pools.read`'s options, where the file holds more than the yes/no task does.
    pool: Mapping[str, Any] = field(default_factory=dict)
    is_online: bool = True  # False where it has more than two classes, and is for the review alone
    own_files: tuple[Path, ...] = ()  # a user's, which are read where they are

    @property
    def module(self) -> str:
        return f"weakstrong.sources.{self.reader}"

    def about(self, name: str) -> dict[str, Any]:
        keys = ("title", "simulated", "control", "query_rate", "c")
        names = {"dataset": name, "source": self.source or self.title}
        names |= {"annotator": self.annotator.value, "split": self.split.value}
        return names | {key: getattr(self, key) for key in keys}
