# docs/papers.md explains these fields, and configs/corpora.yml those of the corpora.

component: codeswitch_emotion
title: ELMo + attention
metrics:
  emotion_macro_f: mean F1
  emotion_f_of_means: F1 of mean P and R

corpora:
  nlpcc:
    format: nlpcc
    files:
      train: [nlpcc2018-codeswitch/train.txt]
      dev: [nlpcc2018-codeswitch/dev.txt]
      test: [nlpcc2018-codeswitch/test.txt]
    detokenize: [train, dev, test]
  # The rest are text for ELMo and word2vec.
  smp2020:
    format: smp
    files:
      train:
        - smp2020-ewect/fold0/train.csv
        - smp2020-ewect/fold0/dev.csv
        - smp2020-ewect/usual_eval_labeled.txt
        - smp2020-ewect/usual_test_labeled.txt
  goemotions:
    format: goemotions
    files: {train: [goemotions/train.tsv + goemotions/labels.txt + goemotions/ekman_mapping.json]}

datasets:
  nlpcc:
    title: NLPCC 2018
    slow: true
    differs: Same data and split, with `EN` read as present. A far smaller ELMo, on other text.

variants:
  paper:
    title: as published
    published: {nlpcc: "mean F1 55.6, F1 of mean P and R 58.1"}
  word2vec:
    title: word2vec for ELMo
    overrides: >-
      paths.vectors=pretrained/posts
      components.codeswitch_emotion.model.tok2vec={'@architectures': spacy_absa.WordVectors.v1}
    differs: word2vec read ELMo's text.
  bilingual:
    title: bilingual attention alone
    overrides: components.codeswitch_emotion.model.attentions=[bilingual]
  several:
    title: several emotions at once
    overrides: components.codeswitch_emotion.exclusive=false components.codeswitch_emotion.threshold=0.3
    differs: A sigmoid for each emotion.
