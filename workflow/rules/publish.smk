# The only rule that changes tracked files: those of the checkout that holds the Snakefile.

from weakstrong.pipeline.full_run import require_all_data, require_full_settings


def full_run(wildcards):
    """Refuses while the jobs are being planned, before any of them has run."""
    with stopping():
        require_full_settings(settings, PROJECT)
        require_all_data(settings, available_datasets())
    return []


rule publish:
    input:
        full_run,
        rules.all.input,
    log:
        "logs/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=400,
    params:
        step=step("reporting.publish:publish"),
        project=PROJECT,
    shell:
        "{params.step} --files {input:q} --manifest results/manifest.json"
        " --project {params.project:q} --log {log:q}"
