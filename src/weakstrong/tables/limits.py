"""How large a user's file may be. Each format checks before it holds the file in memory."""

import zipfile
from pathlib import Path
from typing import IO, NamedTuple

from weakstrong.errors import InputError

MOST_ROWS, MOST_BYTES = 500_000, 500 * 10**6


class Limits(NamedTuple):
    rows: int
    unpacked_bytes: int = MOST_BYTES
    cells: int = 10**8
    line_length: int = 20 * 10**6

    def check_bytes(self, size: int) -> None:
        if size > self.unpacked_bytes:
            raise InputError(
                f"it unpacks to more than {self.unpacked_bytes / 1e6:,.0f} MB, which is the limit."
            )

    def check_archive(self, file: Path | IO[bytes]) -> None:
        """The stated sizes can be trusted, because `zipfile` unpacks no more than they say."""
        with zipfile.ZipFile(file) as archive:
            self.check_bytes(sum(member.file_size for member in archive.infolist()))

    def check_shape(self, rows: int, columns: int = 1) -> None:
        if rows > self.rows:
            raise InputError(f"it has more than {self.rows:,} rows, which is the limit.")
        if rows * columns > self.cells:
            raise InputError(
                f"its rows and {columns:,} columns make more than {self.cells:,} cells, which is "
                "the limit. Remove the columns that you do not need."
            )
