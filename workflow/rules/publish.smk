# The only rule that changes tracked files: those of the checkout that holds the Snakefile.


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
