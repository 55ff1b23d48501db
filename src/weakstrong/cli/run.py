"""`weakstrong run`: Snakemake, on the workflow that came with the package."""

import os
import sys
from typing import NoReturn

from weakstrong.pipeline.settings import project_folder


def run(arguments: list[str]) -> NoReturn:
    """Become Snakemake, so that signals and the exit status are its own."""
    snakefile = str(project_folder() / "Snakefile")
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", snakefile, *arguments]
    os.execv(sys.executable, command)
