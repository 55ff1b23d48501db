"""The examples in the pages for users, as they are printed."""

import io
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from user_files import COMMAND, labelled_texts

from weakstrong.cli import main
from weakstrong.files import project_folder


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = labelled_texts(250).rename(columns={"weak": "llm", "strong": "expert"})
    table.to_csv("pilot.csv", index=False)
    table.drop(columns="expert").to_csv("items.csv", index=False)


def examples(page, language):
    text = (project_folder() / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def arguments(example):
    program, *rest = shlex.split(example)
    assert program == "weakstrong"
    return rest


def plan_and_build(example, table, **variables):
    """Plan the whole command, but build only one table of it, to keep the tests short."""
    command = [*COMMAND, *arguments(example), "--dry-run"]
    options = [word for word in arguments(example)[1:] if word not in ("figure1", "all")]
    for words in (command, [*COMMAND, "run", table, *options]):
        done = subprocess.run(words, env=os.environ | variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    return pd.read_csv(table)


def test_your_data():
    compare, run = examples("your-data.md", "sh")
    assert main([*arguments(compare), "--stream"]) == 0
    Path("mine.yaml").write_text(*examples("your-data.md", "yaml"))
    assert plan_and_build(run, "results/datasets.csv").equals(pd.read_csv("pilot/datasets.csv"))


def test_review(monkeypatch, capsys):
    served = []
    monkeypatch.setattr("weakstrong.screens.page.server.serve", lambda *given: served.append(given))
    Path("codebook.txt").write_text("A complaint says that something went wrong.")
    commands = "".join(examples("review.md", "sh") + examples("review-together.md", "sh"))
    for command in commands.replace("\\\n", "").splitlines():
        monkeypatch.setattr(sys, "stdin", io.StringIO("y\nq\n"))
        Path("new.csv").write_text("text\nw1 w2\n")
        assert main(arguments(command)) == 0, command
    assert len(pd.read_csv("review-labels.csv")) == 250 and len(served) == 3
    assert len(pd.read_csv("new-predicted.csv")) == 1
    capsys.readouterr()
    exec(*examples("review.md", "python"), {})
    assert "share" in capsys.readouterr().out


def test_estimates(monkeypatch, capsys):
    table = pd.read_csv("pilot.csv")
    others = {"llm2": table.expert, "age": table.index % 50, "region": table.index % 3}
    table.assign(**others).to_csv("items.csv", index=False)
    for command in "".join(examples("estimates.md", "sh")).splitlines():
        monkeypatch.setattr(sys, "stdin", io.StringIO("y\nn\n" * 20))
        assert main(arguments(command)) == 0, command
    assert "Logistic regression of the chance of yes" in Path("report.html").read_text("utf-8")
    exec(*examples("estimates.md", "python"), {})
    assert "llm minus llm2" in capsys.readouterr().out


def test_live(capsys):
    exec(*examples("live.md", "python"), {})
    assert len(capsys.readouterr().out.splitlines()) == 181


def test_extending(tmp_path):
    copy = tmp_path / "checkout"
    for name in ("src", "workflow"):
        shutil.copytree(project_folder() / name, copy / name)
    for name in ("Snakefile", "environment.yml"):
        shutil.copy(project_folder() / name, copy)
    package = copy / "src/weakstrong"
    router, router_line, reader, reader_line = examples("extending.md", "python")
    (package / "online/routers/suspicious.py").write_text(router)
    (package / "sources/tumours.py").write_text(reader)
    with (package / "online/routers/table.py").open("a") as table:
        table.write("from weakstrong.online.routers.suspicious import Suspicious\n")
        table.write(f"ROUTERS |= {{{router_line}}}\n")
    with (package / "sources/catalog.py").open("a") as catalog:
        catalog.write(f"DATASETS |= {{{reader_line}}}\n")

    (run,) = examples("extending.md", "sh")
    runs = plan_and_build(run, "results/runs.csv", PYTHONPATH=str(copy / "src"))
    assert set(runs.router) == {"random", "suspicious"} and set(runs.dataset) == {"tumours"}
    assert runs.f1.mean() > 0.7

    # With no setting that names it, the new router is in the main experiment and in the studies.
    script = "from weakstrong.online.routers.table import *\n"
    script += "print(default_routers(), studied_routers())"
    variables = os.environ | {"PYTHONPATH": str(copy / "src")}
    printed = subprocess.check_output([sys.executable, "-c", script], env=variables, text=True)
    assert printed.count("suspicious") == 2
