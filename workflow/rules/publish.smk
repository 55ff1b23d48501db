# The only rules that change tracked files: those of the checkout that holds the Snakefile.


include: "publish_inputs.smk"


rule publish:
    input:
        to_publish("replication", "router", "review"),
        rules.audit.input,
    log:
        "logs/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: all_cores  # so that two parts are never written at once
    resources:
        mem_mb=400,
    params:
        step=publish_step("replication", "router", "review"),
        project=PROJECT,
    shell:
        "{params.step} --project {params.project:q} --log {log:q}"


use rule publish as publish_replication with:
    input:
        to_publish("replication"),
        rules.audit.input,
    log:
        "logs/publish_replication.log",
    params:
        step=publish_step("replication"),
        project=PROJECT,


use rule publish as publish_router with:
    input:
        to_publish("router"),
    log:
        "logs/publish_router.log",
    params:
        step=publish_step("router"),
        project=PROJECT,


use rule publish as publish_review with:
    input:
        to_publish("review"),
    log:
        "logs/publish_review.log",
    params:
        step=publish_step("review"),
        project=PROJECT,


use rule publish as publish_bench with:
    input:
        to_publish("bench"),
    log:
        "logs/publish_bench.log",
    params:
        step=publish_step("bench"),
        project=PROJECT,


rule sum_times:
    input:
        rules.publish.input,
    output:
        "results/bench/commands.csv",
    log:
        "logs/bench/commands.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=200,
    params:
        step=step("bench.commands:write_commands"),
    shell:
        "{params.step} --out {output:q} --log {log:q}"


use rule publish as publish_times with:
    input:
        to_publish("times"),
    log:
        "logs/publish_times.log",
    params:
        step=publish_step("times"),
        project=PROJECT,
