"""Users' text stays text, in a terminal and in a spreadsheet."""

import re
from collections.abc import Iterable
from itertools import islice

# Control codes but tab and line feed, overrides of the writing direction, and lone surrogates.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?([eE][+-]?\d+)?")


def printable(text: str) -> str:
    r"""The text with its control codes spelled out.

    >>> print(printable("\x1b[2Jclear"))
    \x1b[2Jclear
    """
    return _CONTROL.sub(lambda code: ascii(code[0])[1:-1], text.replace("\r\n", "\n"))


def spreadsheet_cell(text: str) -> str:
    """A cell that a spreadsheet will not run as a formula.

    >>> [spreadsheet_cell(text) for text in ("=1+1", "-1", "plain")]
    ["'=1+1", '-1', 'plain']
    """
    text = printable(text)
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text.strip())
    return f"'{text}" if formula else text


def quoted(values: Iterable[str], most: int = 30) -> str:
    """Users' names or values for a message: escaped, and cut short if they are many or long."""
    first = [repr(v if len(v) <= 60 else f"{v[:57]}...") for v in islice(values, most + 1)]
    return ", ".join(first[:most]) + ", ..." * (len(first) > most)
