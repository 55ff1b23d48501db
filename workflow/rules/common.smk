import os
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError

from weakstrong.errors import InputError
from weakstrong.pipeline.settings import resolve
from weakstrong.pipeline.step import step

PROJECT = Path(workflow.basedir)
ENVIRONMENT = str(PROJECT / "environment.yml")
os.environ["WEAKSTRONG_PYTHON"] = sys.executable

try:
    settings = resolve(config, PROJECT)
except InputError as error:
    raise WorkflowError(str(error)) from None


def pick(*keys):
    """Only the settings that a step uses, so that changing another does not rerun it."""
    return {key: settings[key] for key in keys}


def figure_files(name, caption, category, subcategory=None):
    """A figure's PNG, which goes into the report, and its PDF."""
    png = report(
        f"figures/{name}.png",
        caption=f"../report/{caption}.rst",
        category=category,
        subcategory=subcategory,
        labels={"figure": name},
    )
    return [png, f"figures/{name}.pdf"]
