# snakemake --profile profiles/slurm. docs/replication/workflow.md says what to install and what to add.
executor: slurm
jobs: 100
cores: 8 # the most threads that one job gets
latency-wait: 30
default-resources:
  runtime: 120 # minutes
  mem_mb: 1000
