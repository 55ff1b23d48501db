import pandas as pd


def test_the_synthetic_targets_need_no_source(snakemake, tmp_path):
    folder = tmp_path / "a b"
    folder.mkdir()
    done = snakemake(folder, "teachers", "theory", "--config", "preset=quick", "offline=true")
    assert done.returncode == 0, done.stdout
    assert "Warning" not in done.stdout
    assert not (folder / "data").exists()
    assert (
        len(list(folder.glob("figures/*/*.png"))) == len(list(folder.glob("figures/*/*.pdf"))) == 13
    )

    def table(name):
        return pd.read_csv(folder / "results" / f"{name}.csv")

    broken = table("teachers/definition4")
    assert ((broken["broken_mass"] == 0) == broken["in_paper"]).all()
    for name in ("teachers/lemma1", "teachers/lemma5"):
        rows = table(name)
        assert rows["vacuous"].any() and (rows["vacuous"] == (rows["bound"] >= 1)).all()
    theorem = table("teachers/theorem2").query("premise")
    assert len(theorem) and (theorem["excess_error"] <= theorem["epsilon"]).all()
    assert (theorem["calls"] <= theorem["calls_bound"]).all()
    sharp = table("teachers/lemma2").query("case == 'sharp' and k == 1")
    assert ((sharp["measured"] > sharp["bound"]) == (sharp["form"] == "printed")).all()
    coverage = table("theory/equation8").groupby("form")["coverage"].min()
    assert coverage["printed"] < 0.95 <= coverage["corrected"]
