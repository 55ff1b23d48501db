"""Keeps Snakemake's scheduler asleep until a job ends."""

from typing import Any

DEFAULT_LIMIT = (100, 1)  # jobs that may start, in so many seconds


def drop_default_rate_limit(workflow: Any) -> None:
    """No run of ours reaches that limit, and no flag turns it off. A user's own limit stays.

    Under a limit, every wake-up of the scheduler sets a timer for another. So each finished job
    adds a wake-up a second for good, and a long run comes to spend a whole core on them.
    """
    limiter = getattr(workflow.scheduler, "job_rate_limiter", None)
    if limiter and (limiter.max_jobs, limiter.timespan) == DEFAULT_LIMIT:
        workflow.scheduler.job_rate_limiter = None
