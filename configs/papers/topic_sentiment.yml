# docs/papers.md explains these fields, and configs/corpora.yml those of the corpora.

component: topic_sentiment
title: THAHNN
metrics:
  sentiment_acc: accuracy
  sentiment_per_type.hyperpartisan.p: hyperpartisan P
  sentiment_per_type.hyperpartisan.r: R
  sentiment_per_type.hyperpartisan.f: F1
  sentiment_per_type.mainstream.p: mainstream P
  sentiment_per_type.mainstream.r: R
  sentiment_per_type.mainstream.f: F1
  sentiment_per_type.positive.p: positive P
  sentiment_per_type.positive.r: R
  sentiment_per_type.positive.f: F1
  sentiment_per_type.negative.p: negative P
  sentiment_per_type.negative.r: R
  sentiment_per_type.negative.f: F1

corpora:
  hyperpartisan:
    format: hyperpartisan
    files:
      train:
        - hyperpartisan/articles-training-byarticle-20181122.xml + hyperpartisan/ground-truth-training-byarticle-20181122.xml
      test:
        - hyperpartisan/articles-test-byarticle-20181207.xml + hyperpartisan/ground-truth-test-byarticle-20181207.xml
    hold_out: {dev: 0.1}
  amazon:
    format: amazon
    files:
      train:
        - amazon-blitzer/books/negative.review
        - amazon-blitzer/books/positive.review
        - amazon-blitzer/dvd/negative.review
        - amazon-blitzer/dvd/positive.review
        - amazon-blitzer/electronics/negative.review
        - amazon-blitzer/electronics/positive.review
        - amazon-blitzer/kitchen/negative.review
        - amazon-blitzer/kitchen/positive.review
    distinct: true
    hold_out: {test: 0.1, dev: 0.1}

datasets:
  hyperpartisan:
    title: Hyperpartisan
    differs: The official test set, where the paper splits the training articles. en_core_web_md's vectors for GloVe.
  amazon:
    title: Amazon
    slow: true
    overrides: training.eval_frequency=49
    differs: 7,852 reviews for the paper's 2,065, in our own 80-10-10 split. en_core_web_md's vectors for GloVe.

variants:
  paper:
    title: as published
  no_topics:
    title: no topics
    overrides: initialize.components.topic_sentiment.topic_counts=[]
  no_cnn:
    title: no CNN
    overrides: components.topic_sentiment.model.kernels=[]
