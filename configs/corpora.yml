# The corpora that `prepare` reads from assets/corpora. A text in two training sets stays in the first.
#
#   format     a reader in spacy_absa/corpora/readers.py
#   files      for each split; "a + b" are two files that are read together
#   hold_out   seeded shares of the training files that become other splits
#   terms      false where the corpus marks terms by another convention than the corpora of its
#              domain above it: it then teaches polarity only
#   detokenize the splits whose tokenisation is undone
#   distinct   true to keep a repeated text only where it comes first, before any is held out

semeval14_restaurant:
  format: semeval
  files:
    train: [semeval2014/Restaurants_Train_v2.xml]
    test: [semeval2014/Restaurants_Test_Gold.xml]
  hold_out: {dev: 0.1}
semeval14_laptop:
  format: semeval
  files:
    train: [semeval2014/Laptop_Train_v2.xml]
    test: [semeval2014/Laptops_Test_Gold.xml]
  hold_out: {dev: 0.1}
mams:
  format: semeval
  files: {train: [mams/atsa/train.xml], dev: [mams/atsa/val.xml], test: [mams/atsa/test.xml]}
semeval16_restaurant:
  format: semeval
  files: {train: [semeval2016-en/ABSA16_Restaurants_Train_SB1_v2.xml]}
  terms: false
acos_laptop:
  format: acos
  files: {train: [acos/laptop_quad_train.tsv]}
  terms: false
  detokenize: [train]
twitter:
  format: twitter
  files: {train: [twitter-dong2014/train.raw]}
  detokenize: [train]
dmaste:
  format: triplets
  files:
    train: [dmaste/beauty/train.txt, dmaste/electronics/train.txt, dmaste/fashion/train.txt, dmaste/home/train.txt]
    dev: [dmaste/beauty/dev.txt, dmaste/electronics/dev.txt, dmaste/fashion/dev.txt, dmaste/home/dev.txt]
  detokenize: [train]
dmaste_book:
  format: triplets
  files: {test: [dmaste/book/test.txt]}
dmaste_pet:
  format: triplets
  files: {test: [dmaste/pet/test.txt]}
oats:
  format: oats
  files: {train: [oats/amazon_ff/quads/train.txt, oats/coursera/quads/train.txt, oats/hotels/quads/train.txt]}
  detokenize: [train]
mabsa_phone:
  format: mabsa
  files: {train: [m-absa/phone/en/train.txt]}
  terms: false

dimabsa_restaurant:
  format: dimabsa
  files:
    train: [semeval2026-dimabsa-zh/zho_restaurant_train_alltasks_polarity.jsonl]
    dev: [semeval2026-dimabsa-zh/zho_restaurant_dev_task3_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_restaurant_test_task3_polarity.jsonl]
dimabsa_laptop:
  format: dimabsa
  files:
    train: [semeval2026-dimabsa-zh/zho_laptop_train_alltasks_polarity.jsonl]
    dev: [semeval2026-dimabsa-zh/zho_laptop_dev_task3_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_laptop_test_task3_polarity.jsonl]
dimabsa_task1_restaurant:
  format: dimabsa
  files:
    dev: [semeval2026-dimabsa-zh/zho_restaurant_dev_task1_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_restaurant_test_task1_polarity.jsonl]
dimabsa_task1_laptop:
  format: dimabsa
  files:
    dev: [semeval2026-dimabsa-zh/zho_laptop_dev_task1_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_laptop_test_task1_polarity.jsonl]
zhijiang:
  format: zhijiang
  files:
    train:
      - zhijiang2019/Train_makeup_reviews.csv + zhijiang2019/Train_makeup_labels.csv
      - zhijiang2019/Train_laptop_reviews.csv + zhijiang2019/Train_laptop_labels.csv
  hold_out: {test: 0.1, dev: 0.1}
mabsa_zh:
  format: mabsa
  files:
    train:
      - m-absa/hotel/zh/train.txt + m-absa/hotel/en/train.txt
      - m-absa/food/zh/train.txt + m-absa/food/en/train.txt
      - m-absa/coursera/zh/train.txt + m-absa/coursera/en/train.txt
  detokenize: [train]
mabsa_zh_polarity:
  format: mabsa
  files:
    train:
      - m-absa/restaurant/zh/train.txt + m-absa/restaurant/en/train.txt
      - m-absa/laptop/zh/train.txt + m-absa/laptop/en/train.txt
      - m-absa/phone/zh/train.txt + m-absa/phone/en/train.txt
  terms: false
  detokenize: [train]
diaasq:
  format: diaasq
  files: {train: [diaasq-zh/train.json]}
  detokenize: [train]

ewt:
  format: conllu
  files:
    train: [ud-english-ewt/en_ewt-ud-train.conllu]
    dev: [ud-english-ewt/en_ewt-ud-dev.conllu]
    test: [ud-english-ewt/en_ewt-ud-test.conllu]
gsdsimp:
  format: conllu
  files:
    train: [ud-chinese-gsdsimp/zh_gsdsimp-ud-dev.conllu]
    test: [ud-chinese-gsdsimp/zh_gsdsimp-ud-test.conllu]
  hold_out: {dev: 0.2}
ud_chinese_small:
  format: conllu
  files:
    train: [ud-chinese-small/zh_pud-ud-test.conllu, ud-chinese-small/zh_cfl-ud-test.conllu, ud-chinese-small/zh_hk-ud-test.conllu]
