# The corpora that `prepare` reads from assets/corpora.
#
#   format     a reader in spacy_absa/recipe/corpora
#   files      for each split; "a + b" are two files that are read together
#   hold_out   seeded shares of the training files that become other splits
#   terms      false where the corpus marks terms by another convention than the corpora of its
#              domain above it: it then teaches polarity only
#   opinions   false where the same holds of its opinions: they then teach polarity and pairing only
#   sparse     true where it leaves most points unmarked: in training, nothing then counts as absent
#   opinions_from  triplet files that mark the opinions of some of the same sentences
#   detokenize the splits whose tokenisation is undone
#   distinct   true to keep a repeated text only where it comes first, before any is held out
#   by_strings true to score each sentence's set of strings, where the corpus has no offsets
#   research_only  true if its terms forbid other uses. Only the `benchmark` workflow trains on it.
#   switched   true to score it again with its terms in the other language

semeval14_restaurant:
  research_only: true
  format: semeval
  switched: true
  files:
    train: [semeval2014/Restaurants_Train_v2.xml]
    test: [semeval2014/Restaurants_Test_Gold.xml]
  opinions_from: [aste-v2/14res/train_triplets.txt, aste-v2/14res/dev_triplets.txt]
  hold_out: {dev: 0.1}
semeval14_laptop:
  research_only: true
  format: semeval
  switched: true
  files:
    train: [semeval2014/Laptop_Train_v2.xml]
    test: [semeval2014/Laptops_Test_Gold.xml]
  opinions_from: [aste-v2/14lap/train_triplets.txt, aste-v2/14lap/dev_triplets.txt]
  hold_out: {dev: 0.1}
mams:
  format: semeval
  files: {train: [mams/atsa/train.xml], dev: [mams/atsa/val.xml], test: [mams/atsa/test.xml]}
aste_14res:
  research_only: true
  format: triplets
  files: {test: [aste-v2/14res/test_triplets.txt]}
aste_14lap:
  research_only: true
  format: triplets
  files: {test: [aste-v2/14lap/test_triplets.txt]}
arts_restaurant:
  research_only: true
  format: arts
  files: {test: [arts/rest_test_enriched.json]}
arts_laptop:
  research_only: true
  format: arts
  files: {test: [arts/laptop_test_enriched.json]}
mams_categories:
  format: semeval
  files: {train: [mams/acsa/train.xml]}
  terms: false
acos_restaurant:
  research_only: true
  format: acos
  files: {train: [acos/rest16_quad_train.tsv]}
  terms: false
  detokenize: [train]
semeval16_restaurant:
  research_only: true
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
    test: [dmaste/beauty/test.txt, dmaste/electronics/test.txt, dmaste/fashion/test.txt, dmaste/home/test.txt]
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
  opinions: false
  detokenize: [train]
asqp_phone:
  format: asqp
  files: {train: [one-asqp/en-Phone/train.txt]}
  terms: false
  opinions: false
  detokenize: [train]
memd:
  format: memd
  files:
    train: [memd-absa/books/Train.json, memd-absa/clothing/Train.json, memd-absa/hotel/Train.json]
    dev: [memd-absa/books/Dev.json, memd-absa/clothing/Dev.json, memd-absa/hotel/Dev.json]
    test: [memd-absa/books/Test.json, memd-absa/clothing/Test.json, memd-absa/hotel/Test.json]
  detokenize: [train]
sentihood:
  format: sentihood
  files: {train: [sentihood/sentihood-train.json], dev: [sentihood/sentihood-dev.json]}
sentfin:
  format: sentfin
  files: {train: [sentfin/SEntFiN.csv]}
finentity:
  format: finentity
  files: {train: [finentity/FinEntity.json]}
newsmtsc:
  format: newsmtsc
  files: {train: [newsmtsc/train.jsonl]}
rivals:  # Written for this project, and model-labelled.
  format: jsonl
  files: {train: [../rivals.jsonl]}
  terms: false
  hold_out: {dev: 0.1}

dimabsa_restaurant:
  research_only: true
  format: dimabsa
  switched: true
  by_strings: true
  files:
    train: [semeval2026-dimabsa-zh/zho_restaurant_train_alltasks_polarity.jsonl]
    dev: [semeval2026-dimabsa-zh/zho_restaurant_dev_task3_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_restaurant_test_task3_polarity.jsonl]
dimabsa_laptop:
  research_only: true
  format: dimabsa
  switched: true
  by_strings: true
  files:
    train: [semeval2026-dimabsa-zh/zho_laptop_train_alltasks_polarity.jsonl]
    dev: [semeval2026-dimabsa-zh/zho_laptop_dev_task3_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_laptop_test_task3_polarity.jsonl]
dimabsa_task1_restaurant:
  research_only: true
  format: dimabsa
  files:
    dev: [semeval2026-dimabsa-zh/zho_restaurant_dev_task1_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_restaurant_test_task1_polarity.jsonl]
dimabsa_task1_laptop:
  research_only: true
  format: dimabsa
  files:
    dev: [semeval2026-dimabsa-zh/zho_laptop_dev_task1_polarity.jsonl]
    test: [semeval2026-dimabsa-zh/zho_laptop_test_task1_polarity.jsonl]
sighan_simplified:
  research_only: true
  format: sighan
  by_strings: true
  files:
    test:
      - sighan2024-dimabsa/SIGHAN2024_dimABSA_Testing_Task2+3_Simplified.txt + sighan2024-dimabsa/SIGHAN2024_dimABSA_Testing_Task2+3_Simplified_truth.txt
sighan_traditional:
  research_only: true
  format: sighan
  by_strings: true
  files:
    test:
      - sighan2024-dimabsa/SIGHAN2024_dimABSA_Testing_Task2+3_Traditional.txt + sighan2024-dimabsa/SIGHAN2024_dimABSA_Testing_Task2+3_Traditional_truth.txt
semeval16_chinese:
  research_only: true
  format: semeval
  files: {train: [semeval2016-zh/Chinese_phones_training.xml, semeval2016-zh/camera_training.xml]}
  terms: false
zhijiang:
  format: zhijiang
  files:
    train:
      - zhijiang2019/Train_makeup_reviews.csv + zhijiang2019/Train_makeup_labels.csv
      - zhijiang2019/Train_laptop_reviews.csv + zhijiang2019/Train_laptop_labels.csv
  hold_out: {test: 0.1, dev: 0.1}
asqp_food:
  format: asqp
  sparse: true
  files:
    train: [one-asqp/zh-FoodBeverage/train.txt]
    dev: [one-asqp/zh-FoodBeverage/dev.txt]
    test: [one-asqp/zh-FoodBeverage/test.txt]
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
      - m-absa/laptop/zh/train.txt + m-absa/laptop/en/train.txt
      - m-absa/phone/zh/train.txt + m-absa/phone/en/train.txt
  terms: false
  detokenize: [train]
diaasq:
  format: diaasq
  files: {train: [diaasq-zh/train.json]}
  detokenize: [train]

ai_challenger:
  research_only: true
  format: ai_challenger
  files: {test: [ai-challenger-2018/dev2.tsv]}
asap:
  format: ai_challenger
  files: {dev: [asap-sample/train_sample.csv, asap-sample/dev_sample.csv, asap-sample/test_sample.csv]}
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
shopping:
  format: shopping
  files: {train: [online-shopping-10-cats/online_shopping_10_cats.zip]}
  distinct: true
  hold_out: {test: 0.1, dev: 0.1}
nlpcc:
  format: nlpcc
  files:
    train: [nlpcc2018-codeswitch/train.txt]
    dev: [nlpcc2018-codeswitch/dev.txt]
    test: [nlpcc2018-codeswitch/test.txt]
  detokenize: [train]
goemotions:
  format: goemotions
  files:
    train: [goemotions/train.tsv + goemotions/labels.txt + goemotions/ekman_mapping.json]
    dev: [goemotions/dev.tsv + goemotions/labels.txt + goemotions/ekman_mapping.json]
    test: [goemotions/test.tsv + goemotions/labels.txt + goemotions/ekman_mapping.json]
smp2020:
  format: smp
  files: {train: [smp2020-ewect/fold0/train.csv, smp2020-ewect/fold0/dev.csv]}
brighter:
  format: brighter
  files: {train: [brighter-zh/train/chn.csv]}
facts:  # Written for this project, and model-labelled.
  format: facts
  files: {train: [../facts/train.txt], test: [../facts/test.txt]}
  hold_out: {dev: 0.2}
encyclopedia:
  format: facts
  files: {train: [ud-chinese-gsdsimp/zh_gsdsimp-ud-dev.conllu]}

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
