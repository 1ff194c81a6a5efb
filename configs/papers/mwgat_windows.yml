# docs/papers.md explains these fields, and configs/corpora.yml those of the corpora.

component: mwgat_aspect
title: Small MWGAT
baseline: false
metrics:
  polarity_acc: accuracy
  polarity_macro_f: macro-F1

corpora:
  laptops:
    format: semeval
    files:
      train: [semeval2014/Laptop_Train_v2.xml]
      test: [semeval2014/Laptops_Test_Gold.xml]
    hold_out: {dev: 0.1}

datasets:
  laptops:
    title: SemEval-2014 laptops
    slow: true
    differs: The small encoder, which reads each sentence once, for BERT. Split and parser as for MWGAT.

variants:
  windows_3:
    title: window 3
    overrides: components.mwgat_aspect.model.windows=[3]
    published: {laptops: accuracy 80.7}
  windows_5:
    title: window 5
    overrides: components.mwgat_aspect.model.windows=[5]
    published: {laptops: accuracy 81.3}
  windows_5_3:
    title: windows 5, 3
    overrides: components.mwgat_aspect.model.windows=[5,3]
    published: {laptops: accuracy 81.6}
  windows_5_3_7:
    title: windows 5, 3, 7
    overrides: components.mwgat_aspect.model.windows=[5,3,7]
  windows_5_3_7_9_11:
    title: windows 5, 3, 7, 9, 11
    overrides: components.mwgat_aspect.model.windows=[5,3,7,9,11]
    published: {laptops: accuracy 77.8}
