"""A user's file as a table, by the reader for its format."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from weakstrong.errors import InputError
from weakstrong.tables.cells import fold
from weakstrong.tables.delimited import Delimited, read_delimited
from weakstrong.tables.labels import as_number
from weakstrong.tables.limits import Limits
from weakstrong.tables.records import read_records
from weakstrong.tables.source import Source
from weakstrong.tables.table import Table, locate, no_columns

TableReader = Callable[[Path, Sequence[str], str | None, Limits], Table]
_UNIT = re.compile(r"\([^()]{1,30}\)|\[[^\[\]'\"]{1,30}]")
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale|totaal|итого|合計|总计):?")
# Formats that we do not read, by their endings and their first bytes.
UNREAD: dict[str, tuple[str | bytes, ...]] = {
    "a RIS file of references": (".ris", b"TY  - "),
    "a BibTeX file": (".bib", b"@article"),
    "a PubMed file": (".nbib", b"PMID- "),
    "an EndNote file": (".enw", ".enl", b"%0 "),
    "a Web of Science plain text file": (".ciw", b"FN Clarivate", b"FN Thomson"),
    "an old (.xls) or a password-protected Excel workbook": (".xls", b"\xd0\xcf\x11\xe0"),
    "a binary Excel workbook (.xlsb)": (".xlsb",),
    "an OpenDocument spreadsheet (.ods)": (".ods",),
    "an Apple Numbers file": (".numbers",),
    "a Word document": (".docx", ".doc"),
    "a PDF": (".pdf", b"%PDF"),
    "an XML or HTML file": (".xml", ".html", ".htm", b"<?xml", b"<!DOCTYPE", b"<html"),
    "a YAML file": (".yaml", ".yml"),
    "an SPSS file": (".sav", b"$FL2"),
    "a Stata file": (".dta", b"<stata_dta>"),
    "a SAS file": (".sas7bdat", ".xpt"),
    "an R data file": (".rds", ".rdata", ".rda"),
    "an Arrow (Feather) file": (".arrow", ".feather", b"ARROW1"),
    "a SQLite database": (b"SQLite format",),
    "a Python pickle": (".pkl", ".pickle"),
    "a NumPy array": (".npy", ".npz", b"\x93NUM"),
    "a tar archive": (".tar", ".tgz"),
    "packed with bzip2": (".bz2", b"BZh9"),
    "packed with xz": (".xz", b"\xfd7zXZ"),
    "packed with Zstandard": (".zst", b"\x28\xb5\x2f\xfd"),
    "a 7-Zip or RAR archive": (".7z", ".rar"),
    "a ZIP archive, or a workbook under another ending": (".zip", b"PK\x03\x04"),
}


def read_table(path: Path, wanted: Sequence[str], encoding: str | None, limits: Limits) -> Table:
    """A row of units at its top is left out. So are totals, and a code fence, at its foot."""
    table = read_every_row(path, wanted, encoding, limits)
    if len(table.numbers) > 1 and "".join(table.row(-1)).strip() in ("```", "~~~"):
        table = table.without([len(table.numbers) - 1], "been left out, as a code fence")
    filled = [cell for cell in map(fold, table.row(0)) if cell]
    if len(table.numbers) > 1 and len(filled) > 1 and all(map(_UNIT.fullmatch, filled)):
        table = table.without([0], "been left out, as the columns' units")
    filled = [
        cell for cell in map(fold, table.row(-1)) if cell and as_number(cell.rstrip("%")) is None
    ]
    if len(table.numbers) > 1 and filled and all(map(_TOTAL.fullmatch, filled)):
        table = table.without([len(table.numbers) - 1], "been left out, as the totals")
    return table


def read_every_row(
    path: Path,
    wanted: Sequence[str],
    encoding: str | None,
    limits: Limits,
    text_grid: type[Delimited] = Delimited,
    sheet_grid: type | None = None,
) -> Table:
    """The grids are for a caller who needs other rules for cutting a file into rows."""
    source = Source(path, encoding, limits)
    if source.start.startswith(b"PAR1") or source.suffix in (".parquet", ".pq"):
        from weakstrong.tables.parquet import read_parquet  # these two are slow to import

        table = read_parquet(source, wanted)
    elif source.suffix in (".xlsx", ".xlsm") and source.start.startswith(b"PK"):
        from weakstrong.tables.workbook import Sheet, read_workbook

        table = read_workbook(source, wanted, sheet_grid or Sheet)
    elif source.suffix in (".jsonl", ".ndjson", ".json"):
        table = read_records(source, wanted)
    else:
        try:
            table = read_delimited(source, wanted, text_grid)
        except InputError:
            _refuse_by_name(source)  # only now, since many an .xls is really a text file
            raise
    if not table.numbers:
        raise InputError("it has a header but no rows." if table.header else "it has no rows.")
    if missing := [name for name in wanted if not locate(name, table.header)[0]]:
        raise no_columns(missing, table.header)
    return table


def _refuse_by_name(source: Source) -> None:
    start = source.start.removeprefix(b"\xef\xbb\xbf").lstrip()
    if re.match(rb'\[?\s*{\s*"', start):
        raise InputError("it looks like JSON. Give it a name that ends in .json or .jsonl.")
    for name, signs in UNREAD.items():
        first_bytes = tuple(sign for sign in signs if isinstance(sign, bytes))
        if source.suffix in signs or start.startswith(first_bytes):
            raise InputError(
                f"it is {name}, not CSV, TSV, .xlsx, JSON or Parquet. "
                f"{'Unpack it' if 'packed' in name or 'archive' in name else 'Export it as CSV'}."
            )
