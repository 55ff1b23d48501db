# The defaults. docs/settings.md explains each key; quick.yaml is laid over them by preset=quick.
preset: full
seed: 0

# Data
datasets:
  - trec301
  - trec303
  - manifestos
  - news-world
  - news-business
  - news-scitech
  - news-sports
  - nudging
  - digits
offline: false
mirror: null
verify_sources: true

# The online experiment
routers:
  - random
  - paper
  - paper-literal
  - oracle
  - oracle-half-recall
  - oracle-half-precision
fractions: [0, 0.05, 0.1, 0.15, 0.25, 0.4, 0.6, 0.8, 1]
repeats: 20
study_repeats: 10
query_rate: null
relevance_K: null
relevance_c: null
kernel: gaussian
disagreement_c: 8
seed_set: 20
