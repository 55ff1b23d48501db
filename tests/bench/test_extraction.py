import tarfile
import zipfile

import pandas as pd

from weakstrong.bench.extraction import generate_archive, measure_extraction
from weakstrong.sources.extract import SUMMARY, extract
from weakstrong.sources.judgments import read_judgments


def test_the_generated_archive_is_valid_and_is_measured(tmp_path):
    archive, judgments, out = (tmp_path / name for name in ("a.tar.bz2", "judgments", "out"))
    generate_archive(0.001, archive, judgments)
    with tarfile.open(archive) as oracle:
        sizes = [member.size for member in oracle]
    assert (len(sizes), sum(sizes)) == (686, 3_991_163)

    extract(archive, [judgments], 1, out)
    with zipfile.ZipFile(out) as store:
        assert set(store.namelist()) == {*read_judgments(judgments)[301], SUMMARY}

    measure_extraction(archive, judgments, 1, out)
    table = pd.read_csv(out)
    assert list(table["measure"]) == ["decompression", "extraction"]
    assert (table[["seconds", "peak_mb"]] > 0).all(axis=None)
