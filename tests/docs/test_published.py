"""What a clone holds: the published tables, and the docs and notebooks that rest on them."""

import pkgutil
import re
import runpy
import shutil

import nbformat
import numpy as np
import pytest
from nbclient.exceptions import CellExecutionError

from weakstrong.benchmark.replay import replay
from weakstrong.common.publishing.documents import BLOCK, blocks_in, documents, fill
from weakstrong.common.publishing.results import PUBLISHED, Published, find_results
from weakstrong.files import project_folder, sha256
from weakstrong.replication.at_hand import task_at_hand
from weakstrong.replication.pages.notebooks import execute

PROJECT, TABLES = project_folder(), Published()
BLOCKS = blocks_in(
    [
        "weakstrong.replication.pages.blocks",
        "weakstrong.review.experiments.report.blocks",
        "speed.blocks",
    ]
)
TEXTS = {path.name: path.read_text(encoding="utf-8") for path in documents(PROJECT)}


def run_notebook(name, *replacement):
    notebook = nbformat.read(PROJECT / f"workflow/notebooks/{name}.ipynb", 4)
    for cell in notebook.cells if replacement else []:
        cell.source = cell.source.replace(*replacement)
    execute(notebook, "published")
    return "".join(
        out.get("text", "") for cell in notebook.cells for out in cell.get("outputs", [])
    )


@pytest.mark.parametrize("name", TEXTS)
def test_the_docs_have_the_published_tables_numbers(name):
    assert TEXTS[name] == fill(TEXTS[name], TABLES, name, BLOCKS)
    assert "Not published yet" not in TEXTS[name]


def test_a_changed_number_would_be_noticed():
    readme = TEXTS["README.md"]
    for block in BLOCK.finditer(readme):
        changed = re.sub(r"\d", lambda digit: str((int(digit[0]) + 1) % 10), block[0], count=1)
        wrong = readme.replace(block[0], changed)
        assert wrong != readme == fill(wrong, TABLES, "README.md", BLOCKS)


def test_every_block_and_figure_is_used():
    assert {block[2] for text in TEXTS.values() for block in BLOCK.finditer(text)} == set(BLOCKS)
    for figure in (PROJECT / "figures/published").rglob("*.png"):
        assert any(figure.name in text for text in TEXTS.values()), figure.name


def test_every_link_leads_to_a_file_and_a_heading():
    for page in (*documents(PROJECT), PROJECT / "CHANGELOG.md", PROJECT / "data/README.md"):
        for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8").lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
                assert anchor in anchors, (page.name, link)


def test_the_paper_map_names_code_that_exists():
    names = re.findall(r"`(\w+\.[\w.]+:[\w.]+)`", TEXTS["experiments.md"])
    assert len(names) > 40
    for name in names:
        pkgutil.resolve_name(f"weakstrong.{name}")


def test_the_tables_are_small_and_as_they_were_published():
    files = [path for path in (PROJECT / PUBLISHED).rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 10_000_000
    tables = {p.relative_to(PROJECT).as_posix(): sha256(p) for p in files if p.suffix == ".csv"}
    assert tables == TABLES.manifest["tables"]


def test_with_no_run_the_published_tables_are_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WEAKSTRONG_RUN", raising=False)
    assert isinstance(find_results(), Published)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("1-data", "digits"),
        ("2-one-run", "The first 300 margins agree"),
    ],
)
def test_a_notebook_runs_on_them_with_no_raw_file_and_says_so(name, ending, monkeypatch):
    monkeypatch.delenv("WEAKSTRONG_MIRROR", raising=False)
    printed = run_notebook(name)
    assert "These are the published tables" in printed and ending in printed


def test_make_check_recomputes_the_verdicts_and_the_findings(capsys, monkeypatch):
    monkeypatch.delenv("WEAKSTRONG_MIRROR", raising=False)
    runpy.run_path(str(PROJECT / "scripts/check-findings"))
    printed = capsys.readouterr().out
    assert (
        "These are the published tables" in printed and "verdicts agree with the tables" in printed
    )
    assert "passages of results in the README and the article agree" in printed


def test_the_verdicts_that_the_notebook_recomputes_are_decided():
    assert {"holds", "fails"} <= set(TABLES["claims"].query("kind == 'real'").verdict)
    with pytest.raises(CellExecutionError, match="AssertionError"):
        run_notebook("3-claims", "(np.nextafter(0, 1), np.inf)", "(0.5, np.inf)")


@pytest.mark.parametrize("name", ["secbugs", "neuropathy", "passages", "calcium"])
def test_a_published_row_replays_from_its_raw_file(name, mirror):
    task, runs = task_at_hand(name, TABLES), TABLES["runs"].query("dataset == @name")
    for _, row in runs.groupby("router").sample(1, random_state=0).iterrows():
        trace = replay(row, task, tolerance=1e-3, is_lean=True)
        said, were = trace.prediction > 0, trace.truth > 0
        assert np.isclose(
            2 * (said & were).sum() / (said.sum() + were.sum()), row.f1, rtol=0, atol=1e-7
        )


def test_a_raw_file_with_another_hash_is_not_at_hand(tmp_path, monkeypatch):
    shutil.copytree(PROJECT / PUBLISHED, tmp_path / PUBLISHED)
    (tmp_path / "CalciumChannelBlockers.csv").write_text("record_id\n1\n")
    monkeypatch.setenv("WEAKSTRONG_MIRROR", str(tmp_path))
    assert task_at_hand("calcium", Published(tmp_path)) is None


def test_the_article_is_short():
    article = TEXTS["findings.md"]
    assert len(article.split()) <= 2500 and article.count("![") <= 5


def test_the_notebook_would_notice_a_wrong_number_in_the_article():
    with pytest.raises(CellExecutionError, match="AssertionError"):
        run_notebook("6-findings", 'encoding="utf-8")', 'encoding="utf-8").replace("0.03", "0.04")')
