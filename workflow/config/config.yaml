preset: full # Or quick, which lays quick.yaml over these. Keys that you give win over both.
seed: 0 # The base of every random choice.

# Data. docs/benchmark/data.md has the names. A reader of your own is module:name.
datasets:
  - trec301
  - trec303
  - secbugs
  - sms
  - questions
  - davidson
  - toldbr
  - popbert
  - afrisenti
  - emotions
  - convabuse
  - appendicitis
  - neuropathy
  - passages
  - calcium
  - manifestos
  - news-business
  - nudging
  - politeness
  - stance
  - misinfo
  - babe
  - news
  - banking77
  - digits
custom_datasets: {} # Your own files, as in docs/benchmark/extending.md.
offline: false # Contact no host.
mirror: null # A folder that has raw files.
verify_sources: true # With false, a file with another hash is accepted as unverified.
download_timeout: 120 # Seconds of silence, after which a download is resumed.
addresses:
  trec_judgments: https://trec.nist.gov/data/legal/10/
  trec_archive: https://trec-legal.umiacs.umd.edu/corpora/trec/legal10/
  appendicitis: https://raw.githubusercontent.com/bwallace/crowd-sourced-ebm/297806d9f7db602b1f0c1f046d61a46293a42b53/
  neuropathy: https://raw.githubusercontent.com/fmdelgado/LLM_SR_medicine/4039d00f4a2454d3f08541148b2dc81da8b49e4c/new_analyses/PNP/results_chroma_chatcosy_fixedparams/results_gpt-4o-2024-05-13/
  passages: https://raw.githubusercontent.com/MarwahAlaofi/humans-vs-LLM-as-judge/e0b664ba1eb655f321425dd840d66cd829a7d667/study-1-LLM-agreement-and-gullibility/LLM_relevance_labelling/
  calcium: https://raw.githubusercontent.com/asreview/synergy-dataset/38b35218e4d0f99621cec5a8a25a0147bb88c654/datasets/Cohen_2006/output/online/
  manifestos: https://raw.githubusercontent.com/kbenoit/CSTA-APSR/b42f265983c98ffcb94901b9b66b3ba8e1efdcb8/Data%20-%20Created/
  news: https://raw.githubusercontent.com/hhf-hd/NoisyAG-News/94f5e5b24d49a64c0128caf90247869f991bd7c0/dataset/
  nudging: https://raw.githubusercontent.com/asreview/synergy-dataset/0909240fec2602c3ecef82d131790d390edb33bf/datasets/Nagtegaal_2019/output/
  politeness: https://raw.githubusercontent.com/kristinagligoric/cdi-tutorial/1bcf3e0433de168293a712ed7aca2fc32a2959e7/data/
  pac_labels: https://raw.githubusercontent.com/tijana-zrnic/pac-labels/b415b58756b14b384529ac9cf146bd5d4c8139aa/datasets/
  babe: https://raw.githubusercontent.com/Media-Bias-Group/llm-annotations-annomatic/d6298d3d4e706005a56ab313dff401a9fd9f4aa1/benchmark/zero-shot/
  banking77: https://raw.githubusercontent.com/stogiannidis/OCaTS/c0c680b732d150f7e5620a5b0e64f72ecd934b62/data/raw/banking77/
  secbugs: https://raw.githubusercontent.com/wuxiaoxue/sbrbench/7858bebfc35280603658c338b8767c965cadd3cc/
  rules: https://raw.githubusercontent.com/awasthiabhijeet/Learning-From-Rules/217c2d3b0cdaec1b22bc498c4cd17c5262b3fd13/
  davidson: https://raw.githubusercontent.com/t-davidson/hate-speech-and-offensive-language/cb50f7e9eb855a99abc51423bf40df0e26d6fe30/
  toldbr: https://raw.githubusercontent.com/JAugusto97/ToLD-Br/7804082d06a42b791c456b37a8a80ed9b731198c/
  popbert: https://raw.githubusercontent.com/luerhard/PopBERT/67725408f22e3c765b36cd2b13dc8524d24394e8/
  afrisenti: https://raw.githubusercontent.com/afrisenti-semeval/afrisent-semeval-2023/5aec3cfcf87b59f885e98641f72e52182776429d/
  emotions: https://raw.githubusercontent.com/collab-uniba/EmotionDatasetMSR18/d6a679f39a198fdb0657a6116d35dd7b92496898/
  convabuse: https://raw.githubusercontent.com/amandacurry/convabuse/c0a9469f48956e868276c605d499010ea3c7c0d0/
  models: https://huggingface.co/
features: words # Or words+embeddings, which needs the extra `embed`.
embedding_model: Xenova/all-MiniLM-L6-v2 # Or owner/name@commit, or a folder.
trec:
  level: document # Or message, where a message and its attachments are one item.
  with_attachments: false # A parent document's text includes its attachments'.
  drop_empty: false # Items with no word outside the header and the list of attachments.
  drop_duplicates: false # Keep the first of texts that are equal but for white space.

# The online experiment
# Or logistic, or module:name. The verdicts and questions 1 to 3 are then about that learner.
learner: ridge
routers: null # Names, or module:name. By default all but the optional ones. Leads need `random`.
optional_routers: [margin, informed, leaqi, confidence]
not_in_figure1:
  [paper-literal, oracle-half-precision, margin, contradiction, informed, debiased, leaqi, confidence]
not_in_cost_study: [margin, informed, leaqi, confidence] # Question 3.
fractions: [0, 0.05, 0.1, 0.25, 0.5, 1] # Shares of strong labels. The gap needs 0 and 1.
# Stream orders. Verdicts need 5, and to settle one task takes 20. Setting it sets the next two.
repeats: 8
large_repeats: 5 # For the manifestos and the news, which cost most and vary least.
rare_repeats: 20 # For appendicitis, neuropathy, calcium and nudging, whose positives are rare.
study_repeats: 5 # For the side studies, and question 4's splits.
query_rate: null # The share of items that get a label: the paper's on TREC, and else 0.2.
relevance_K: null # Algorithm 2's K, in place of a query rate.
relevance_c: null # Positives weigh c²: 3 on TREC, and else what balances the classes.
# The paper's router
kernel: gaussian # Or linear, or polynomial.
disagreement_c: 8
seed_set: 20 # The disagreements that it starts from, up to a quarter of a task's.

# The review
pool_repeats: 5 # Seeds, and at most `repeats`. The studies of harm have four times as many.
