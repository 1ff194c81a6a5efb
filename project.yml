title: absa_zh_en
description: Trains, scores and packages the shipped pipeline. See docs/training.md.

vars:
  # A folder laid out like assets/corpora, to read in place of the upstream addresses.
  mirror: ""
  # A folder of feedback texts, with train/, dev/ and test/. docs/training.md explains it.
  feedback: ""
  # -1 for the CPU, or the number of a GPU.
  gpu: -1
  config: configs/absa_zh_en.cfg
  output: training
  # A pipeline to go on from, such as absa_zh_en, in place of the pretrained encoder.
  weights: ""
  # Overrides for the student's training, such as teaching.workers=4
  teaching: ""
  # How long each teacher may label texts. 0 sets no limit.
  minutes: 0
  # The papers' workflows; docs/papers.md explains these.
  seeds: 0 1 2
  only: ""
  split: test
  overrides: ""
  code: ""

workflows:
  answers: [teachers, label]
  train: [fetch, prepare, start, student, parser, export]
  benchmark: [benchmark-student, benchmark-parser, benchmark-scores]
  topic_sentiment: [thahnn-data, thahnn]
  aspect_matrix: [lcnn-data, lcnn-vectors, lcnn]
  codeswitch_emotion: [emotion-data, elmo, emotion-vectors, emotion]
  mwgat_aspect: [mwgat-data, mwgat]
  mwgat_windows: [windows-data, windows]

commands:
  - name: teachers
    help: Train a large model for each language on the labelled feedback, and score it
    script:
      - python -m spacy_absa.cli.teacher train configs/teachers.cfg en ${vars.output}/teachers --feedback "${vars.feedback}" --gpu ${vars.gpu}
      - python -m spacy_absa.cli.teacher score configs/teachers.cfg en ${vars.output}/teachers "${vars.feedback}" --gpu ${vars.gpu}
      - python -m spacy_absa.cli.teacher train configs/teachers.cfg zh ${vars.output}/teachers --feedback "${vars.feedback}" --gpu ${vars.gpu}
      - python -m spacy_absa.cli.teacher score configs/teachers.cfg zh ${vars.output}/teachers "${vars.feedback}" --gpu ${vars.gpu}

  - name: label
    help: Store their answers to the unlabelled feedback in assets/feedback/answers
    script:
      - python -m spacy_absa.cli.teacher label configs/teachers.cfg en ${vars.output}/teachers "${vars.feedback}" --minutes ${vars.minutes} --gpu ${vars.gpu}
      - python -m spacy_absa.cli.teacher label configs/teachers.cfg zh ${vars.output}/teachers "${vars.feedback}" --minutes ${vars.minutes} --gpu ${vars.gpu}

  - name: fetch
    help: Fetch the corpora, and stop if one is missing or corrupt
    script:
      - python -m spacy_absa.cli.recipe fetch configs/corpora.yml --mirror "${vars.mirror}"

  - name: prepare
    help: Split the corpora, with leaks removed, and find which of their terms mean the same
    script:
      - python -m spacy_absa.cli.recipe prepare configs/corpora.yml ${vars.config} --feedback "${vars.feedback}"
    deps: [configs/corpora.yml, "${vars.config}", assets/categories.yml, assets/facts, assets/feedback, assets/corpora]
    outputs: [corpus/train, corpus/dev, corpus/test, corpus/lexicon.json]

  - name: start
    help: Prune the small encoder, find the topics, and give every head random weights
    script:
      - python -m spacy_absa.cli.recipe start ${vars.config} ${vars.output}/start --weights "${vars.weights}"
    deps: ["${vars.config}", corpus/train]
    outputs: ["${vars.output}/start"]

  - name: student
    help: Train that encoder and its heads on the labels and the teachers' stored answers
    script:
      - python -m spacy_absa.cli.recipe teach ${vars.output}/start ${vars.output}/student --gpu ${vars.gpu} --overrides "${vars.teaching}"
    # spaCy would join two neighbours in a list if both held variables, so a plain path parts them.
    deps: ["${vars.config}", corpus/train, "${vars.output}/start"]
    outputs: ["${vars.output}/student"]

  - name: parser
    help: Train spaCy's parser on the finished encoder
    script:
      - python -m spacy_absa.cli.recipe next-stage ${vars.config} ${vars.output}/student ${vars.output}/parser.cfg
      - python -m spacy train ${vars.output}/parser.cfg --output ${vars.output}/parser --gpu-id ${vars.gpu}
    deps: ["${vars.config}", corpus/train, "${vars.output}/student"]
    outputs: ["${vars.output}/parser/model-last"]

  - name: export
    help: Calibrate that pipeline, and save it with int8 weights as the one that absa_zh_en loads
    script:
      - python -m spacy_absa.cli.recipe export ${vars.output}/parser/model-last absa_zh_en
    deps: ["${vars.output}/parser/model-last"]
    outputs: [absa_zh_en/encoder]

  - name: evaluate
    help: Score that pipeline on the test sets, and write the scores into the model card
    script:
      - python -m spacy_absa.cli.recipe evaluate ./absa_zh_en test --output metrics/test.json --card absa_zh_en/MODEL_CARD.md --feedback "${vars.feedback}"

  - name: benchmark-student
    help: Tune a copy of the student on the corpora that are for research only
    script:
      - python -m spacy_absa.cli.recipe teach ${vars.output}/student ${vars.output}/benchmark/student --changes configs/benchmark.cfg --gpu ${vars.gpu} --overrides "${vars.teaching}"
    deps: ["${vars.output}/student", configs/benchmark.cfg]
    outputs: ["${vars.output}/benchmark/student"]

  - name: benchmark-parser
    help: Train a parser on that copy
    script:
      - python -m spacy_absa.cli.recipe next-stage ${vars.config} ${vars.output}/benchmark/student ${vars.output}/benchmark/parser.cfg --changes configs/benchmark.cfg
      - python -m spacy train ${vars.output}/benchmark/parser.cfg --output ${vars.output}/benchmark/parser --gpu-id ${vars.gpu}
    deps: ["${vars.output}/benchmark/student"]
    outputs: ["${vars.output}/benchmark/parser/model-last"]

  - name: benchmark-scores
    help: Score that copy on the papers' test sets
    script:
      - python -m spacy_absa.cli.recipe export ${vars.output}/benchmark/parser/model-last ${vars.output}/benchmark/pipeline
      - python -m spacy_absa.cli.recipe evaluate ${vars.output}/benchmark/pipeline test --only "semeval|aste|arts|dimabsa|sighan" --output metrics/benchmark.json

  - name: package
    help: Build the wheel, which holds the code and that pipeline, in dist/
    script:
      - python -m build --wheel

  - name: thahnn-data
    help: Fetch and split the corpora of topic_sentiment
    script:
      - python -m spacy_absa.cli.papers data topic_sentiment --mirror "${vars.mirror}"

  - name: thahnn
    help: Train and score THAHNN and its ablations
    script:
      - >-
        python -m spacy_absa.cli.papers run topic_sentiment ${vars.output}/papers --gpu ${vars.gpu}
        --seeds "${vars.seeds}" --only "${vars.only}" --split ${vars.split}
        --overrides "${vars.overrides}" --code "${vars.code}"

  - name: lcnn-data
    help: Fetch and split the corpora of aspect_matrix
    script:
      - python -m spacy_absa.cli.papers data aspect_matrix --mirror "${vars.mirror}"

  - name: lcnn-vectors
    help: Train 50-d word2vec on the training reviews
    script:
      - >-
        python -m spacy_absa.cli.papers word2vec corpus/papers/aspect_matrix/train pretrained/restaurants
        --width 50 --epochs 20 --dictionary assets/corpora/thuocl-food/THUOCL_food.txt
    deps: [corpus/papers/aspect_matrix/train]
    outputs: [pretrained/restaurants]

  - name: lcnn
    help: Train and score Attn-Bi-LCNN and its ablations
    script:
      - >-
        python -m spacy_absa.cli.papers run aspect_matrix ${vars.output}/papers --gpu ${vars.gpu}
        --seeds "${vars.seeds}" --only "${vars.only}" --split ${vars.split}
        --overrides "${vars.overrides}" --code "${vars.code}"

  - name: emotion-data
    help: Fetch and split the corpora of codeswitch_emotion
    script:
      - python -m spacy_absa.cli.papers data codeswitch_emotion --mirror "${vars.mirror}"

  - name: elmo
    help: Pretrain ELMo, and report its held-out perplexity
    script:
      - >-
        python -m spacy_absa.cli.papers elmo configs/papers/elmo.cfg
        corpus/papers/codeswitch_emotion/train pretrained/elmo.safetensors --gpu ${vars.gpu}
    deps: [configs/papers/elmo.cfg, corpus/papers/codeswitch_emotion/train]
    outputs: [pretrained/elmo.safetensors]

  - name: emotion-vectors
    help: Train 200-d word2vec on ELMo's texts
    script:
      - >-
        python -m spacy_absa.cli.papers word2vec corpus/papers/codeswitch_emotion/train pretrained/posts
        --width 200 --epochs 10
    deps: [corpus/papers/codeswitch_emotion/train]
    outputs: [pretrained/posts]

  - name: emotion
    help: Train and score the emotion model and its ablations
    script:
      - >-
        python -m spacy_absa.cli.papers run codeswitch_emotion ${vars.output}/papers --gpu ${vars.gpu}
        --seeds "${vars.seeds}" --only "${vars.only}" --split ${vars.split}
        --overrides "${vars.overrides}" --code "${vars.code}"

  - name: mwgat-data
    help: Fetch and split the corpora of mwgat_aspect
    script:
      - python -m spacy_absa.cli.papers data mwgat_aspect --mirror "${vars.mirror}"

  - name: mwgat
    help: Train and score MWGAT on BERT, and its ablations
    script:
      - >-
        python -m spacy_absa.cli.papers run mwgat_aspect ${vars.output}/papers --gpu ${vars.gpu}
        --seeds "${vars.seeds}" --only "${vars.only}" --split ${vars.split}
        --overrides "${vars.overrides}" --code "${vars.code}"

  - name: windows-data
    help: Fetch and split the corpora of mwgat_windows
    script:
      - python -m spacy_absa.cli.papers data mwgat_windows --mirror "${vars.mirror}"

  - name: windows
    help: Sweep the window sizes on the small encoder
    script:
      - >-
        python -m spacy_absa.cli.papers run mwgat_windows ${vars.output}/papers --gpu ${vars.gpu}
        --seeds "${vars.seeds}" --only "${vars.only}" --split ${vars.split}
        --overrides "${vars.overrides}" --code "${vars.code}"

  - name: table
    help: Write the finished runs' test scores into the docs
    script:
      - python -m spacy_absa.cli.papers table ${vars.output}/papers benchmarks/papers.json docs/papers.md
