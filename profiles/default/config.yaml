# Snakemake reads this by itself. With it, the run after a kill needs no --unlock or other flag.
rerun-incomplete: true
nolock: true # The workflow holds a lock of its own, which dies with its process.
scheduler: greedy # The default starts a solver for each choice of job.
max-inventory-time: 0 # A remembered listing of data/raw would lack the files fetched after it.
logger: weakstrong # A progress bar in the place of the listing of every job.
