import pandas as pd

from weakstrong.bench.review import measure_review


def test_it_measures_and_leaves_only_its_table(tmp_path):
    measure_review(rows=200, answers=10, out=tmp_path / "review.csv")
    table = pd.read_csv(tmp_path / "review.csv", index_col="measure")
    assert list(table) == ["seconds", "peak_mb"] and (table > 0).all(axis=None)
    assert table["seconds"]["next item, worst"] > table["seconds"]["next item, median"]
    assert [path.name for path in tmp_path.iterdir()] == ["review.csv"]
