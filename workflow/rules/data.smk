from functools import cache

from weakstrong.pipeline.availability import Supply

try:
    supply = Supply(settings)
except InputError as error:
    raise WorkflowError(str(error)) from None


@cache
def available_datasets():
    """The names in `datasets` that can be built. It may download: call it in input functions."""
    return supply.available(settings["datasets"])


def available_cards(wildcards):
    return expand("data/processed/{dataset}.json", dataset=available_datasets())


def raw_files(wildcards):
    return supply.paths(wildcards.dataset)


def prepare_step(wildcards):
    return supply.prepare_step(wildcards.dataset)


rule prepare:
    input:
        raw_files,
    output:
        task="data/processed/{dataset}.npz",
        card="data/processed/{dataset}.json",
    log:
        "logs/prepare/{dataset}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
    params:
        step=prepare_step,
    shell:
        "{params.step} --raw {input:q} --task {output.task:q} --card {output.card:q} --log {log:q}"


rule list_datasets:
    input:
        available_cards,
    output:
        "results/datasets.csv",
    log:
        "logs/list_datasets.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=200,
    params:
        step=step(
            "sources.overview:write_overview",
            wanted=[supply.about(name) for name in settings["datasets"]],
        ),
    shell:
        "{params.step} --cards {input:q} --out {output:q} --log {log:q}"
