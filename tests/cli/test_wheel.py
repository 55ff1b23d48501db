"""The product as users get it: a wheel, installed beside the dependencies, with no checkout."""

import os
import subprocess
import sys
import sysconfig
import venv

import pandas as pd
import pytest
from user_files import COLUMNS, labelled_texts

from weakstrong import __version__
from weakstrong.files import project_folder

pytestmark = pytest.mark.xdist_group("wheel")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("wheel") / "an install"
    venv.create(home, symlinks=True)
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", home]
    subprocess.run(build, cwd=project_folder(), check=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--quiet"]
    wheel = next(home.glob("*.whl"))
    subprocess.run([*pip, "--no-index", "--no-deps", "--ignore-installed", wheel], check=True)
    # A plain path brings the dependencies, but not the editable install of the checkout.
    packages = next(home.glob("lib/python*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return home


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my data").mkdir()
    labelled_texts(300).to_csv(tmp_path / "my data/a pilot.csv", index=False)
    return tmp_path / "my data"


@pytest.fixture
def weakstrong(installed, folder):
    def run(*arguments, status=0, keys="", **variables):
        done = subprocess.run(
            [installed / "bin/weakstrong", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": ""} | variables,
            input=keys,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def test_help_and_version_import_nothing_slow(weakstrong):
    assert weakstrong("--version") == f"weakstrong {__version__}\n"
    for command in ([], ["run"], ["compare"], ["review"]):
        output = weakstrong(*command, "--help", PYTHONPROFILEIMPORTTIME="1")
        assert "examples:" in output and "weakstrong.cli" in output and "numpy" not in output


def test_run(weakstrong, installed, folder):
    entry = "{file: a pilot.csv, text: text, weak: weak, strong: strong}"
    settings = [
        "preset=quick",
        "offline=true",
        "datasets=mine",
        f"custom_datasets={{mine: {entry}}}",
    ]
    weakstrong("run", "results/datasets.csv", "--config", *settings)
    assert pd.read_csv(folder / "results/datasets.csv")["items"].tolist() == [300]
    # The main job finds all its parts inside the wheel.
    plan = weakstrong("run", "--dry-run", "--cores", "1", "--config", *settings)
    assert str(installed) in plan
    assert not any(str(project_folder() / part) in plan for part in ("src", "workflow"))
    assert "Unknown setting 'colour'" in weakstrong("run", "--config", "colour=red", status=1)


def test_compare(weakstrong, folder):
    options = ["--strong", "strong", "--out", "the results", "--repeats", "2"]
    weakstrong("compare", "a pilot.csv", *COLUMNS, *options)
    assert set(pd.read_csv(folder / "the results/runs.csv")["repeat"]) == {0, 1}


def test_the_page_is_in_the_wheel(installed):
    def names(folder):
        return {path.name for path in folder.glob("**/screens/page/static/*")}

    assert "index.html" in names(installed) == names(project_folder() / "src")


def test_review(weakstrong, folder):
    weakstrong("review", "a pilot.csv", *COLUMNS, "--state", "a state", keys="y\nn\nq\n")
    assert (pd.read_csv(folder / "a state-labels.csv")["label_source"] == "expert").sum() == 2
