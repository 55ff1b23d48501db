import os
import subprocess
import sys
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

PROJECT = Path(__file__).parents[1]


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    """Test workers run side by side, and spinning BLAS threads would starve each other."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def mirror():
    """The folder of real raw files that WEAKSTRONG_MIRROR names."""
    named = os.environ.get("WEAKSTRONG_MIRROR")
    if named is None:
        pytest.skip("WEAKSTRONG_MIRROR is not set")
    if not Path(named, "coding_all_wide.zip").is_file():
        pytest.fail(f"WEAKSTRONG_MIRROR is {named!r}, which does not hold the raw files")
    return Path(named).resolve()


@pytest.fixture(scope="session")
def snakemake():
    """Run the workflow in a folder. Returns the finished process, its two streams in `stdout`."""

    def run(folder, *arguments, cores=2, **options):
        command = [sys.executable, "-m", "snakemake", "--snakefile", PROJECT / "Snakefile"]
        return subprocess.run(
            [*command, "--cores", str(cores), *arguments],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    return run
