# docs/papers.md explains these fields, and configs/corpora.yml those of the corpora.
# AI Challenger 2018 is for non-commercial research only: read its protocol.txt.

component: aspect_matrix
title: Attn-Bi-LCNN
metrics:
  matrix_macro_f: mean macro-F1

other_files:
  - hit-stopwords/hit_stopwords.txt
  - thuocl-food/THUOCL_food.txt
  - ai-challenger-2018/protocol.txt

corpora:
  sample:
    format: ai_challenger
    files:
      train:
        - ai-challenger-2018/demo_data.csv
        - ai-challenger-2018/chinese_valid.csv
        - ai-challenger-2018/train2.tsv
      test: [ai-challenger-2018/dev2.tsv]
    distinct: true
    hold_out: {dev: 0.1}

full_corpora:
  full:
    format: ai_challenger
    files:
      train: [ai-challenger-2018/sentiment_analysis_trainingset.csv]
      test: [ai-challenger-2018/sentiment_analysis_validationset.csv]
    hold_out: {dev: 0.02}

datasets:
  sample:
    title: AI Challenger, sample
    differs: A twentieth of the data, in our own split. word2vec read only the training reviews.
  full:
    title: AI Challenger
    differs: A fiftieth of the training file is held out as dev data.

variants:
  paper:
    title: as published
  no_balance:
    title: no Batch Balance
    overrides: components.aspect_matrix.balance=false
