"""Extraction against decompression alone, on a generated archive shaped like TREC's.

Compressing 4 GB takes minutes, so the archive is a series of bzip2 streams, as pbzip2 writes.
The judged files, 7% of all, are distinct and are compressed afresh. Between their batches stands
one stream of unjudged files, compressed once and repeated. bzip2 decodes each block on its own,
so the repeats cost a reader as much as new text would.
"""

import bz2
import logging
import tarfile
import tempfile
import time
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from weakstrong.bench.process import in_child, peak_mb
from weakstrong.files import replacing, write_table, write_text
from weakstrong.seeds import rng_for
from weakstrong.sources.archive import BLOCK, CHUNK, decompress
from weakstrong.sources.extract import MEMBERS, extract

UNPACKED_BYTES = 3_991_162_863
JUDGED = 46_331
BATCHES = 100
ROUNDS = 2


def generate_archive(scale: float, archive: Path, judgments: Path) -> None:
    """At scale 1, it has the real archive's numbers of files and of bytes."""
    rng = rng_for("bench", "archive")
    members, size = round(scale * MEMBERS), round(scale * UNPACKED_BYTES)
    batches = max(round(scale * BATCHES), 1)
    unjudged = round(scale * (MEMBERS - JUDGED)) // batches
    unjudged_bytes = unjudged * size // members
    judged = _ids(rng, members - batches * unjudged)
    sizes = _sizes(rng, len(judged), size - batches * unjudged_bytes)
    phrases = _phrases(rng)
    filler = _stream(rng, phrases, _ids(rng, unjudged), _sizes(rng, unjudged, unjudged_bytes))
    with replacing(archive) as scratch, scratch.open("wb") as file:
        for batch in range(batches):
            file.write(_stream(rng, phrases, judged[batch::batches], sizes[batch::batches]))
            file.write(filler)
        file.write(bz2.compress(bytes(2 * BLOCK)))
    write_text("".join(f"301\t0\t{item}\t0\t1\n" for item in judged), judgments)


def _ids(rng: np.random.Generator, count: int) -> list[str]:
    codes = rng.choice(list(ascii_uppercase + digits), (count, 33))
    return [f"3.{rng.integers(10**6)}.{''.join(code)}" for code in codes]


def _sizes(rng: np.random.Generator, count: int, total: int) -> list[int]:
    """Mostly a few kilobytes, with a long tail."""
    weights = rng.lognormal(sigma=1.6, size=count)
    return rng.multinomial(total, weights / weights.sum()).tolist()


def _phrases(rng: np.random.Generator) -> np.ndarray:
    """Runs of Zipf-distributed words. Drawn from, they compress about as well as the real mail."""
    letters = list(ascii_lowercase)
    words = np.array(["".join(rng.choice(letters, n)) for n in rng.integers(2, 10, 20_000)])
    drawn = words[rng.zipf(1.2, (6_000, 4)) % len(words)]
    ends = rng.choice([" ", " ", ", ", ".\r\n"], len(drawn))
    return np.array(
        [(" ".join(row) + end).encode() for row, end in zip(drawn, ends, strict=True)], dtype=object
    )


def _stream(
    rng: np.random.Generator, phrases: np.ndarray, ids: list[str], sizes: list[int]
) -> bytes:
    shortest = min(map(len, phrases))
    parts = []
    for item, size in zip(ids, sizes, strict=True):
        # Some paths pass 100 characters, and take an extra header.
        custodian = "x" * rng.integers(6, 28)
        member = tarfile.TarInfo(f"edrm-enron-v2_{custodian}_xml.zip/text_000/{item}.txt")
        member.size = size
        text = b"".join(rng.choice(phrases, size // shortest + 1))[:size]
        parts += [member.tobuf(tarfile.GNU_FORMAT), text, bytes(-size % BLOCK)]
    return bz2.compress(b"".join(parts))


def measure_extraction(archive: Path, judgments: Path, threads: int, out: Path) -> None:
    """The two take turns, and each one's best round counts: bzip2 suffers from a shared cache."""
    rows = []
    for measure in ("decompression", "extraction") * ROUNDS:
        rows.append(in_child(_measure, measure, archive, judgments, threads))
    # Imported late, because a child's peak memory starts from its parent's.
    import pandas as pd

    rounds = pd.DataFrame(rows).groupby("measure", as_index=False)
    table = rounds.agg(
        seconds=("seconds", "min"),
        peak_mb=("peak_mb", "max"),
        slowest_seconds=("seconds", "max"),
        cpu_seconds=("cpu_seconds", "min"),
    )
    table["times_decompression"] = table["seconds"] / table["seconds"][0]
    table["threads"], table["archive_mb"] = threads, archive.stat().st_size / 1e6
    write_table(table.round(3), out)


def _measure(measure: str, archive: Path, judgments: Path, threads: int) -> dict[str, str | float]:
    logging.disable()  # a generated archive's hash is bound to differ
    with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
        start, cpu_start = time.perf_counter(), time.process_time()
        if measure == "extraction":
            extract(archive, [judgments], threads, Path(folder, "texts.zip"))
        else:
            with decompress(archive, threads) as stream:
                while stream.read(CHUNK):
                    pass
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    return {"measure": measure, "seconds": seconds, "peak_mb": peak_mb(), "cpu_seconds": cpu}
