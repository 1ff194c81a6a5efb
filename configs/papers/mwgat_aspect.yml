# docs/papers.md explains these fields, and configs/corpora.yml those of the corpora.

component: mwgat_aspect
title: MWGAT
metrics:
  polarity_acc: accuracy
  polarity_macro_f: macro-F1

corpora:
  restaurants:
    format: semeval
    files:
      train: [semeval2014/Restaurants_Train_v2.xml]
      test: [semeval2014/Restaurants_Test_Gold.xml]
    hold_out: {dev: 0.1}
  laptops:
    format: semeval
    files:
      train: [semeval2014/Laptop_Train_v2.xml]
      test: [semeval2014/Laptops_Test_Gold.xml]
    hold_out: {dev: 0.1}
  twitter:
    format: twitter
    files: {train: [twitter-dong2014/train.raw], test: [twitter-dong2014/test.raw]}
    hold_out: {dev: 0.1}

datasets:
  restaurants:
    title: SemEval-2014 restaurants
    slow: true
    differs: &differs A tenth of the training file is held out to choose the checkpoint. en_core_web_sm's parser.
  laptops:
    title: SemEval-2014 laptops
    slow: true
    differs: *differs
  twitter:
    title: Twitter
    slow: true
    differs: *differs

variants:
  paper:
    title: as published
    published: {restaurants: accuracy 87.2, laptops: accuracy 81.6}
  no_windows:
    title: no windows
    overrides: components.mwgat_aspect.model.windows=[]
    published: {laptops: "accuracy 2.4 lower, macro-F1 1.7 lower"}
    datasets: [laptops]
  no_graph:
    title: no graph
    overrides: components.mwgat_aspect.model.depth=0
    published: {laptops: "accuracy 3.2 lower, macro-F1 3.7 lower"}
    datasets: [laptops]
