import mistune
import pytest

from weakstrong.errors import InputError
from weakstrong.experiments.results import Results
from weakstrong.reporting.blocks import BLOCKS
from weakstrong.reporting.markdown import table, text
from weakstrong.reporting.publish import fill

OPEN, CLOSE = "<!-- results:ends -->", "<!-- /results:ends -->"


def test_only_the_inside_of_a_block_changes(monkeypatch):
    monkeypatch.setitem(BLOCKS, "ends", lambda results: r"new \1")
    filled = fill(f"So {OPEN}old{CLOSE}.\n\n{OPEN}\nold\n{CLOSE}\nEnd", None, "a.md")
    assert filled == f"So {OPEN}new \\1{CLOSE}.\n\n{OPEN}\n\nnew \\1\n\n{CLOSE}\nEnd"


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (f"\n{OPEN}", "a.md, line 2"),
        (f"{OPEN} prose that would be lost {OPEN}{CLOSE}", "no partner"),
        ((OPEN + CLOSE).replace("ends", "edns"), "unknown block 'edns'"),
    ],
)
def test_a_broken_block_is_refused(document, message):
    with pytest.raises(InputError, match=message):
        fill(document, None, "a.md")


def test_a_title_stays_text():
    render = mistune.create_markdown(escape=False, plugins=["table"])
    html = render(table(["Data"], [[text("<b>a|b</b> *c* [d](e)")]]))
    assert "<td>&lt;b&gt;a|b&lt;/b&gt; *c* [d](e)</td>" in html


@pytest.mark.parametrize(
    ("setting", "message"),
    [("preset=quick", "'preset' is quick"), ("seed=0", "and lacks manifestos")],
)
def test_only_a_full_run_is_published(snakemake, tmp_path, setting, message):
    run = snakemake(tmp_path, "publish", "--config", "offline=true", setting)
    assert run.returncode == 1
    assert message in run.stdout
    assert not (tmp_path / "results").exists()


def test_a_part_of_the_benchmark_is_published_only_if_whole_and_of_full_size(tmp_path):
    folder = tmp_path / "results/bench"
    folder.mkdir(parents=True)
    (folder / "machine.txt").write_text("a laptop; preset=full")
    for name in ("passes", "scale", "review"):
        (folder / f"{name}.csv").write_text("task,measure,seconds\nnews,ours,1.5\n")
    block = BLOCKS["bench"](Results(tmp_path))
    assert block.startswith("Measured on a laptop.\n\n### One pass: news")
    assert block.count("| ours | 1.5 |") == 2
    assert BLOCKS["bench-tools"](Results(tmp_path)) is None
    (folder / "machine.txt").write_text("a laptop; preset=quick")
    assert BLOCKS["bench"](Results(tmp_path)) is None
