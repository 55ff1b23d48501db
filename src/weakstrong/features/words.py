"""Texts in any script to sublinear tf-idf rows of unit length."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from weakstrong.errors import InputError

_ASCII_WORD = re.compile(r"\w\w+", re.ASCII)
# Scripts that do not set their words apart, and Hangul, which joins its particles to them.
UNSPACED = (
    "["
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Myanmar, Khmer
    "\u1950-\u19df\u1a20-\u1aaf\u1b00-\u1b7f\ua980-\ua9df"  # Tai scripts, Balinese, Javanese
    "\u3005-\u3007\u3040-\u312f\u31f0-\u31ff\uff66-\uff9f"  # kana, bopomofo
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Han
    "\ua000-\ua48f\uac00-\ud7af"  # Yi, Hangul
    "]"
)
_UNSPACED_RUN = re.compile(f"({UNSPACED}+)")


def vectorize(texts: Iterable[str]) -> sparse.csr_array:
    """One row for each text. A text without words gives an empty row."""
    try:
        X = TfidfVectorizer(analyzer=tokenize, sublinear_tf=True, norm=None).fit_transform(texts)
    except ValueError as error:
        if "empty vocabulary" not in str(error):
            raise
        raise InputError("No text has a word of two or more letters or digits.") from None
    return unit_rows(X)


def unit_rows(X: sparse.sparray | np.ndarray) -> sparse.csr_array | np.ndarray:
    """A float64 copy with rows of unit length. Empty rows stay empty."""
    if not sparse.issparse(X):
        return normalize(np.asarray(X, dtype=np.float64))
    rows = sparse.csr_array(X, dtype=np.float64, copy=True)
    rows.sum_duplicates()  # also sorts the indices
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    return normalize(rows, copy=False)


def tokenize(text: str) -> list[str]:
    """Lower-case words of two or more characters; character pairs where words are not spaced.

    >>> tokenize("A Tokyo 東京都 report")
    ['tokyo', '東京', '京都', 'report']
    """
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    tokens = []
    for word in _word().findall(unicodedata.normalize("NFC", text).lower()):
        # Splitting at a group puts the unspaced runs at the odd places.
        for place, run in enumerate(_UNSPACED_RUN.split(word)):
            if place % 2:
                tokens += [run[start : start + 2] for start in range(max(len(run) - 1, 1))]
            elif len(run) > 1:
                tokens.append(run)
    return tokens


@cache
def _word() -> re.Pattern[str]:
    return re.compile(rf"\w{in_a_word()}*")


@cache
def in_a_word() -> str:
    """Python's word characters leave out combining marks, which would cut Indic words apart."""
    marks = "".join(
        character
        for character in map(chr, range(0x20000))
        if unicodedata.category(character).startswith("M")
        and "VARIATION SELECTOR" not in unicodedata.name(character)
    )
    return rf"[\w{marks}]"
