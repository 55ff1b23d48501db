# weakstrong: from raw data to figures. docs/replication/workflow.md lists the targets.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/replication/targets.smk"
include: "workflow/rules/review/targets.smk"


if (PROJECT / "speed").is_dir():

    include: "speed/rules.smk"


report: "workflow/report/front.rst"


rule replication:
    default_target: True
    input:
        rules.paper.input,
        runs_if_routers_named,
        REPLICATION_FIGURES,
        rules.audit.input,


rule all:
    input:
        rules.replication.input,
        IN_ALL,
