"""The start of a download, kept on disk with what the server said about the file."""

from pathlib import Path
from typing import NamedTuple

from weakstrong.files import read_json, write_json


class Version(NamedTuple):
    """What tells one file at an address from another."""

    url: str
    size: int | None
    tag: str | None  # a strong ETag, or else the date of the last change


class Partial:
    """It is hidden, and has another name than the file, so it never passes for finished."""

    def __init__(self, finished: Path) -> None:
        self.finished = finished
        self.path = finished.with_name(f".download-{finished.name}")
        self._note = finished.with_name(f".download-{finished.name}.json")

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def version(self) -> Version | None:
        try:
            return Version(**read_json(self._note))
        except (OSError, ValueError, TypeError):
            return None

    def begin(self, version: Version) -> None:
        """Empty it first, so that a kill cannot leave old bytes under a new version."""
        self.discard()
        write_json(version._asdict(), self._note)
        self.path.touch()

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self._note.unlink(missing_ok=True)
