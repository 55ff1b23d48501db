import atexit
import sys
from functools import cache
from pathlib import Path

from weakstrong.pipeline import data_steps
from weakstrong.pipeline.ending import FINDINGS, last_lines
from weakstrong.pipeline.supply import Supply
from weakstrong.pipeline.messages import stopping

# Mail text never leaves data/raw.
TREC_TEXTS = "data/raw/extracted/trec-judged.zip"
EMBEDDING_THREADS = 4


def may_fetch():
    """Only the main process of a real run. Reports, summaries and the like have no executor."""
    executes = workflow.executor_plugin is not None and not (workflow.dryrun or workflow.touch)
    return executes and workflow.is_main_process and hold_folder().is_locked


with stopping():
    supply = Supply(settings, may_fetch)

finished = set()

if workflow.is_main_process:
    # Unlike onsuccess, this also speaks when there is nothing to be done, and it speaks last.
    # By then Snakemake has left the folder that --directory names.
    run_folder = Path.cwd()
    atexit.register(lambda: sys.stderr.write(last_lines(finished, supply.notice(), run_folder)))


onsuccess:
    finished.update(str(path) for job in workflow.dag.jobs for path in job.output)


@cache
@stopping()
def available_datasets():
    """The names in `datasets` that can be built. It may download: call it in input functions."""
    return supply.available()


@stopping()
def require_trec():
    """The TREC names in `datasets`, else the paper's two. Ends the run if files are missing."""
    return supply.require(supply.trec_names())


def trec_tasks(wildcards):
    return expand("data/processed/{dataset}.npz", dataset=require_trec())


def available_cards(wildcards):
    return expand("data/processed/{dataset}.json", dataset=available_datasets())


def available_trec_counts(wildcards):
    return ["results/trec_counts.csv"] if any(map(supply.is_trec, available_datasets())) else []


def raw_files(wildcards):
    with stopping():
        return supply.paths(wildcards.dataset) + [TREC_TEXTS] * supply.is_trec(wildcards.dataset)


def model_files(wildcards):
    with stopping():
        return supply.model_paths()


def model_if_wanted(wildcards):
    return model_files(wildcards) if supply.embeds(wildcards.dataset) else []


def prepare_threads(wildcards):
    return EMBEDDING_THREADS if supply.embeds(wildcards.dataset) else 1


def prepare_memory(wildcards):
    return 2000 if supply.is_trec(wildcards.dataset) else 800


def embed_step(wildcards):
    return data_steps.prepare_step(supply, wildcards.dataset, both=True)


def trec_files(wildcards):
    with stopping():
        return supply.trec_files()


def prepare_step(wildcards):
    return data_steps.prepare_step(supply, wildcards.dataset)


def extract_step(wildcards):
    return data_steps.extract_step(supply)


def count_step(wildcards):
    return data_steps.count_step(supply)
