# The defaults. docs/workflow.md explains each key; quick.yaml is laid over them by preset=quick.
preset: full
seed: 0

# Data
datasets:
  - trec301
  - trec303
  - appendicitis
  - neuropathy
  - passages
  - calcium
  - manifestos
  - news-world
  - news-business
  - news-scitech
  - news-sports
  - nudging
  - politeness
  - stance
  - misinfo
  - babe
  - news
  - banking77
  - digits
custom_datasets: {}
offline: false
mirror: null
verify_sources: true
download_timeout: 120
addresses:
  trec_judgments: https://trec.nist.gov/data/legal/10/
  trec_archive: https://trec-legal.umiacs.umd.edu/corpora/trec/legal10/
  appendicitis: https://raw.githubusercontent.com/bwallace/crowd-sourced-ebm/297806d9f7db602b1f0c1f046d61a46293a42b53/
  neuropathy: https://raw.githubusercontent.com/fmdelgado/LLM_SR_medicine/4039d00f4a2454d3f08541148b2dc81da8b49e4c/new_analyses/PNP/results_chroma_chatcosy_fixedparams/results_gpt-4o-2024-05-13/
  passages: https://raw.githubusercontent.com/MarwahAlaofi/humans-vs-LLM-as-judge/e0b664ba1eb655f321425dd840d66cd829a7d667/study-1-LLM-agreement-and-gullibility/LLM_relevance_labelling/
  calcium: https://raw.githubusercontent.com/asreview/synergy-dataset/38b35218e4d0f99621cec5a8a25a0147bb88c654/datasets/Cohen_2006/output/online/
  manifestos: https://raw.githubusercontent.com/kbenoit/CSTA-APSR/b42f265983c98ffcb94901b9b66b3ba8e1efdcb8/Data%20-%20Created/
  news: https://raw.githubusercontent.com/hhf-hd/NoisyAG-News/94f5e5b24d49a64c0128caf90247869f991bd7c0/dataset/
  nudging: https://raw.githubusercontent.com/asreview/systematic-review-datasets/0909240fec2602c3ecef82d131790d390edb33bf/datasets/Nagtegaal_2019/output/
  politeness: https://raw.githubusercontent.com/kristinagligoric/cdi-tutorial/1bcf3e0433de168293a712ed7aca2fc32a2959e7/data/
  pac_labels: https://raw.githubusercontent.com/tijana-zrnic/pac-labels/b415b58756b14b384529ac9cf146bd5d4c8139aa/datasets/
  babe: https://raw.githubusercontent.com/Media-Bias-Group/llm-annotations-annomatic/d6298d3d4e706005a56ab313dff401a9fd9f4aa1/benchmark/zero-shot/
  banking77: https://raw.githubusercontent.com/stogiannidis/OCaTS/c0c680b732d150f7e5620a5b0e64f72ecd934b62/data/raw/banking77/
  models: https://huggingface.co/
features: words
embedding_model: Xenova/all-MiniLM-L6-v2
trec:
  level: document
  with_attachments: false
  drop_empty: false
  drop_duplicates: false

# The online experiment
routers: null # Those that online/routers/table.py runs by default.
fractions: [0, 0.05, 0.1, 0.15, 0.25, 0.4, 0.6, 0.8, 1]
repeats: 20
large_repeats: 8
rare_repeats: 60
study_repeats: 5
query_rate: null
relevance_K: null
relevance_c: null
kernel: gaussian
disagreement_c: 8
seed_set: 20

# The review
pool_repeats: 5
