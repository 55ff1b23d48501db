"""The bytes and the lines of a user's file, whether or not it is packed with gzip."""

import gzip
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from weakstrong.errors import InputError
from weakstrong.tables.limits import MOST_BYTES, Limits


class Undecodable(InputError):
    """A text file is not in the encoding that was tried."""


@contextmanager
def opening(path: Path, most_bytes: int = MOST_BYTES) -> Iterator[None]:
    """Check the file's size, and put its name before whatever goes wrong in reading it."""
    try:
        if not path.is_file():
            raise InputError("it is not a file." if path.exists() else "there is no such file.")
        if (size := path.stat().st_size) > most_bytes:
            raise InputError(
                f"it has {size / 1e6:,.0f} MB; the limit is {most_bytes / 1e6:,.0f} MB."
            )
        if not size:
            raise InputError("it is empty.")
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except MemoryError:
        raise InputError(f"{path}: it is too large for the memory that is free.") from None
    except Exception as error:  # each format's library has errors of its own
        raise InputError(f"{path}: it cannot be read ({type(error).__name__}: {error}).") from None


class Source:
    def __init__(self, path: Path, encoding: str | None, limits: Limits) -> None:
        self._path, self.limits = path, limits
        with path.open("rb") as file:
            self._packed = file.read(2) == b"\x1f\x8b"
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        self.size, self.most_lines = 0, 1
        with self.open() as file:
            self.start: bytes = file.read(64)
            file.seek(0)
            while block := file.read(2**20):
                self.size += len(block)
                self.most_lines += block.count(b"\n") + (b"\r" in block and block.count(b"\r"))
                limits.check_bytes(self.size)
        # Unicode tells its own form. Other encodings can only be guessed, so they must be named.
        self._encoding = encoding or json.detect_encoding(self.start)

    def open(self) -> Any:
        return gzip.open(self._path) if self._packed else self._path.open("rb")

    def seekable(self) -> Any:
        """For formats that are read out of order, which gzip does slowly."""
        with self.open() as file:
            return io.BytesIO(file.read()) if self._packed else self._path

    def text(self, characters: int = -1) -> str:
        with self._decoded() as text:
            return text.read(characters).lstrip("\ufeff")

    def lines(self) -> Iterator[str]:
        """With their ends, as they are in the file."""
        longest = self.limits.line_length
        with self._decoded() as text:
            for number, line in enumerate(iter(partial(text.readline, longest), ""), 1):
                if len(line) == longest:
                    raise InputError(
                        f"line {number} reaches {longest:,} characters, which is the limit."
                    )
                yield line if number > 1 else line.lstrip("\ufeff")

    @contextmanager
    def _decoded(self) -> Iterator[io.TextIOWrapper]:
        with self.open() as file:
            try:
                text = io.TextIOWrapper(file, self._encoding, newline="")
                yield text
            except UnicodeDecodeError as error:
                place = file.tell() - len(error.object) + error.start
                file.seek(0)
                line = file.read(max(place, 0)).count(b"\n") + 1
                raise Undecodable(
                    f"line {line} is not in the encoding {self._encoding}. Save the file as UTF-8, "
                    "or name its encoding: --encoding cp1252, say, for Excel on Windows in Western "
                    "Europe or America."
                ) from None
            except LookupError:
                raise InputError(
                    f"{self._encoding!r} is not the name of a text encoding."
                ) from None
