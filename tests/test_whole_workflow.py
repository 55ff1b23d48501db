"""The default target and then `all` on the embedded data set, and the audit of what it wrote."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from scipy.stats import ttest_rel

from speed.commands import REPLICATION, stage_of
from weakstrong.common.publishing.documents import blocks_in
from weakstrong.common.publishing.publish import publish
from weakstrong.common.publishing.results import Published, Results, find_results
from weakstrong.errors import InputError
from weakstrong.files import read_json, read_table, sha256, write_table
from weakstrong.replication.claims.consistency import check_table

pytestmark = pytest.mark.xdist_group("audit")
CONFIG = ["--config", "preset=quick", "offline=true", "datasets=digits"]
RUNS, SUMMARY = Path("results/paper/runs.csv"), Path("results/paper/summary.csv")
BLOCKS = [
    "weakstrong.replication.pages.blocks",
    "weakstrong.review.experiments.report.blocks",
    "speed.blocks",
]
PARTS = [Path("results/parts/digits/runs.paper.0-1.csv")]


@pytest.fixture(scope="module")
def run(snakemake, tmp_path_factory):
    folder = tmp_path_factory.mktemp("a whole run")
    done = snakemake(tmp_path_factory.mktemp("elsewhere"), "--directory", folder, *CONFIG)
    assert done.returncode == 0 and "Traceback" not in done.stdout, done.stdout
    (folder / "printed.txt").write_text(done.stdout)
    shutil.copytree(folder / "logs", folder / "logs of the default")
    assert not (folder / "results/runs.csv").exists()  # it has our own routers
    assert not (folder / "results/answers/ablation.csv").exists()
    done = snakemake(folder, "all", *CONFIG)
    assert done.returncode == 0 and "run_routers " not in done.stdout, done.stdout
    assert "That was questions 1 and 4" not in done.stdout
    return folder


@pytest.fixture
def copy(run, tmp_path, monkeypatch):
    shutil.copytree(run, tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")
    return tmp_path / "copy"


def change(path, row, columns=("f1",)):
    table = read_table(path)
    table.loc[row, list(columns)] *= 0.999
    write_table(table, path)


def test_a_second_run_does_nothing(snakemake, run):
    assert "Nothing to be done" in snakemake(run, *CONFIG).stdout


def test_the_benchmark_counts_for_the_replication_the_jobs_that_the_default_ran(run):
    default, every = (
        {log.relative_to(folder).as_posix() for log in folder.rglob("*.log")}
        for folder in (run / "logs of the default", run / "logs")
    )
    assert default == {log for log in every if stage_of(log) == REPLICATION} < every


def test_a_run_ends_with_what_it_found_and_what_to_open(run):
    ending = (run / "printed.txt").read_text().rpartition("\nFound:\n")[2]
    assert ending.startswith("- Too few stream orders")
    named = re.findall(r"^  (\S+)", ending.partition("Open:")[2], re.MULTILINE)
    assert "results/claims.html" in named and all((run / name).is_file() for name in named)
    assert "The target `all` answers 2 and 3 too" in ending
    assert "Alternative text" not in (run / "printed.txt").read_text()


def test_the_review_is_measured_beside_its_rivals(run):
    pool = Results(run)["pool"]
    assert " ".join(pool).startswith("dataset method features budget_share repeat errors_removed")
    at_most = pool[pool.budget_share == 0.2].groupby("method").errors_removed.mean()
    assert at_most["review"] > at_most["random"] > 0.1


def test_informed_runs_only_when_it_is_named(run):
    for table in ("runs", "studies/ablation", "studies/equal_cost"):
        assert {"debiased", "informed"} & set(Results(run)[table].router) == {"debiased"}


def test_pooled_csv_is_joined_from_every_answer_that_was_built(run):
    for log, count in (("logs of the default", 2), ("logs", 4)):
        assert (run / log / "join_answers.log").read_text().count("_pooled.csv") == count


def test_every_claim_has_a_verdict_and_evidence(run):
    claims = Results(run)["claims"]
    assert not claims.duplicated(["claim", "dataset"]).any()
    assert set(claims.verdict[claims.kind == "trec"]) == {"not run"}
    assert set(claims.verdict[claims.dataset == "digits"]) == {"inconclusive"}  # two repeats
    assert set(claims.verdict) == {"inconclusive", "not run"}
    assert all((run / file).is_file() for file in [*claims.evidence, *claims.figure.dropna()])


def test_with_enough_stream_orders_the_workflow_decides(snakemake, copy):
    done = snakemake(copy, "results/claims.csv", *CONFIG, "repeats=8")
    assert done.returncode == 0, done.stdout
    verdicts = Results()["claims"].query("dataset == 'digits'").set_index("claim").verdict
    f1 = Results()["paper/runs"].pivot_table("f1", "repeat", "target_fraction")
    assert len(f1) == 8 and ttest_rel(f1[1], f1[0]).confidence_interval().low > 0
    assert verdicts["gap"] == verdicts["denser-disagreement"] == "holds"


def test_the_manifest_names_the_tables_and_no_folder(run):
    manifest = run / "results/manifest.json"
    assert read_json(manifest)["tables"][RUNS.as_posix()] == sha256(run / RUNS)
    assert run.name not in manifest.read_text()


def test_the_notebooks_ran_and_no_page_needs_the_network(snakemake, run):
    pages = {path.stem: path.read_text() for path in run.glob("results/**/*.html")}
    assert "The first 300 margins agree" in pages["2-one-run"]
    assert re.search(r"[1-9]\d* intervals and \d+ verdicts agree", pages["3-claims"])
    assert all("data:image/png" in pages[name] for name in ("1-data", "4-weak-teachers"))
    assert not re.search(r"<script|<link|(src|href)=\"http", "".join(pages.values()))
    done = snakemake(run, "--report", "report.html", *CONFIG)
    assert done.returncode == 0, done.stdout
    front = re.search(r"var workflow_desc = .*", (run / "report.html").read_text())[0]
    assert "Too few stream orders" in front


def test_a_row_replays_to_a_file(snakemake, run):
    assert snakemake(run, "results/traces/runs/5.csv", *CONFIG).returncode == 0
    row, trace = Results(run)["runs"].iloc[5], pd.read_csv(run / "results/traces/runs/5.csv")
    assert len(trace) == row["items"]
    assert trace.strong_label.count() == row.strong_queries > 0
    assert ((trace.margin**2 <= trace.threshold) == (trace.asked != "nobody")).all()


def test_a_changed_f1_fails_the_audit(snakemake, copy):
    change(RUNS, 17)
    done = snakemake(copy, "audit", *CONFIG)
    assert done.returncode == 1
    assert "The audit failed on results/paper/runs.csv: row 17 (line 19) has f1" in done.stdout


def test_a_change_in_any_row_is_found(copy):
    original = RUNS.read_bytes()
    for row in range(len(read_table(RUNS))):
        change(RUNS, row)
        with pytest.raises(InputError, match=f"row {row} .* has f1"):
            list(check_table(RUNS, SUMMARY, PARTS))
        RUNS.write_bytes(original)


@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        (3, ["f1"], "its precision and recall"),
        (3, ["f1", "precision", "recall"], "in results/paper/summary.csv"),
        (slice(None), ["disagreement_all"], "a replay gives"),
    ],
)
def test_a_change_that_the_jobs_files_share_is_found(copy, rows, columns, message):
    for path in (RUNS, *PARTS):
        change(path, rows, columns)
    with pytest.raises(InputError, match=message):
        list(check_table(RUNS, SUMMARY, PARTS))


def test_notebooks_find_the_run_above_them(copy, monkeypatch):
    monkeypatch.delenv("WEAKSTRONG_RUN", raising=False)
    monkeypatch.chdir("results/notebooks")
    assert find_results().folder == copy.resolve()


def named(tables):
    return [f"results/{name}.csv" for name in tables.split()]


def test_each_part_is_published_by_itself_and_leaves_the_others(snakemake, copy, tmp_path):
    done = snakemake(copy, "stress", "estimates", *CONFIG)
    assert done.returncode == 0, done.stdout
    project = tmp_path / "checkout"
    (project / "figures/published").mkdir(parents=True)
    (project / "figures/published/stale.png").touch()
    readme = project / "README.md"
    readme.write_text(
        "".join(f"{n}: <!-- results:{n} -->?<!-- /results:{n} -->\n" for n in blocks_in(BLOCKS))
    )
    replication = named("datasets paper/runs paper/summary claims pooled studies/lock_in")
    replication += named("teachers/budgets_summary teachers/any_teacher")
    replication += ["results/manifest.json", "figures/figure1.png"]
    side_studies = [*named("stress_summary"), "results/stress_manifest.json"]
    review = [*map(str, Path("results/pool").glob("*_summary.csv")), "results/pool_manifest.json"]

    def waiting():
        return set(re.findall(r"results:(\S+) -->Not published", readme.read_text()))

    def files():
        return {path: path.read_bytes() for path in project.rglob("*.*")}

    publish({"replication": replication}, BLOCKS, project)
    assert Published(project)["datasets"].set_index("dataset")["items"]["digits"] == 1697
    rates = Results()["paper/summary"].dropna(subset="target_fraction").query_rate
    assert f"the mean query rate was from {rates.min():.1%}" in readme.read_text()
    assert {"stress", "review-in-short"} <= waiting() and "verdicts" not in waiting()
    assert [path.name for path in project.rglob("*.png")] == ["figure1.png"]

    publish({"side_studies": side_studies}, BLOCKS, project)
    publish({"review": review}, BLOCKS, project)
    assert waiting() == set(blocks_in(["speed.blocks"]))
    assert Published(project)["runs"].f1.tolist() == pytest.approx(list(Results()["paper/runs"].f1))
    before = files()
    publish({"replication": replication}, BLOCKS, project)
    assert files() == before

    for table, part in ((Path("results/stress_summary.csv"), side_studies), (RUNS, replication)):
        change(table, 0)
        with pytest.raises(InputError, match=f"{table} has changed since the audit"):
            publish({"a part": part}, BLOCKS, project)
    assert files() == before
