"""Progress bars that stay short when the terminal is a log file."""

import os
import sys
from typing import Any

from tqdm import tqdm

IN_A_JOB = "WEAKSTRONG_JOB"  # set in the environment of the workflow's jobs


def progress_bar(title: str, **options: Any) -> tqdm:
    seconds = 0.2 if sys.stderr.isatty() else 10
    is_job = IN_A_JOB in os.environ  # its bar would print over the workflow's
    return tqdm(desc=title, mininterval=seconds, unit_scale=True, disable=is_job, **options)
