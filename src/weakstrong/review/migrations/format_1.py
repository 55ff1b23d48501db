"""From format 1 to format 2, and the rules by which format 1's release cut a file into rows.

It stored an answer under its row's place, so a review that began then keeps those rules.
"""

import sqlite3
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from sys import maxsize
from typing import Any

from weakstrong.tables.cells import Uncalculated, is_blank
from weakstrong.tables.delimited import Delimited
from weakstrong.tables.limits import Limits
from weakstrong.tables.reader import read_every_row
from weakstrong.tables.table import Table

AUDIT = "audit"  # its draw: uniform over the rows that have a weak label
# It kept no questions. An item's last entry was its question, unless that was an undo.
_TO_FORMAT_2 = (
    *(f"ALTER TABLE log ADD {column}" for column in ("label", "expert", "batch")),
    """CREATE TABLE questions AS
        SELECT id, time, item, reason, NULL AS chance, 1 AS edition FROM log
        WHERE id IN (SELECT max(id) FROM log GROUP BY item) AND answer != 'undo' ORDER BY id""",
    *(
        f"CREATE TABLE {table} (nothing_yet)"
        for table in ("notes", "items", "holds", "batches", "outputs", "checks")
    ),
    "INSERT INTO settings VALUES ('reader', '1')",
    "PRAGMA user_version = 2",
)


def upgrade(database: sqlite3.Connection) -> None:
    for statement in _TO_FORMAT_2:
        database.execute(statement)


def read_as_then(path: Path, wanted: Sequence[str], encoding: str | None, limits: Limits) -> Table:
    from weakstrong.tables.workbook import Sheet  # slow to import

    class SheetAsThen(Sheet):
        """Empty cells at its end told a row from the header, `_x000D_` was not blank, and a formula
        without a stored value was an empty cell."""

        def finished(self, cells: list[Any], row: Any) -> list[Any]:
            if is_blank(cells):
                return [cell.value for cell in row]
            return [None if isinstance(cell, Uncalculated) else cell for cell in cells]

    only_rows = Limits(limits.rows, maxsize, maxsize, maxsize)
    return read_every_row(path, wanted, encoding, only_rows, _DelimitedAsThen, SheetAsThen)


class _DelimitedAsThen(Delimited):
    @cached_property
    def bare(self) -> bool:
        if self.separator != "\t":
            return False
        widths, unclosed = set(), False
        for line in filter(str.strip, self.source.lines()):
            cells = line.rstrip("\r\n").split("\t")
            widths.add(len(cells))
            unclosed |= any(cell.startswith('"') and not cell.endswith('"') for cell in cells)
        return len(widths) == 1 and widths != {1} and unclosed

    def repeats_header(self, number: int, cells: list[Any], header: list[str]) -> bool:
        skipped = "" if self.separator == "\t" else " "
        return [cell.lstrip(skipped) for cell in cells] == [name.lstrip(skipped) for name in header]
