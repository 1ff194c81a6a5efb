title: absa_zh_en
description: Trains, scores and packages the shipped pipeline. See docs/training.md.

vars:
  # A folder laid out like assets/corpora, to read in place of the upstream addresses.
  mirror: ""
  # -1 for the CPU, or the number of a GPU.
  gpu: -1
  config: configs/absa_zh_en.cfg
  output: training

workflows:
  train: [fetch, prepare, fit, export]

commands:
  - name: fetch
    help: Fetch the corpora, and stop if one is missing or corrupt
    script:
      - python -m spacy_absa.cli.recipe fetch --mirror "${vars.mirror}"

  - name: prepare
    help: Write the corpora as DocBins, with leaks removed
    script:
      - python -m spacy_absa.cli.recipe prepare configs/corpora.yml corpus
    deps: [configs/corpora.yml, assets/corpora]
    outputs: [corpus]

  - name: fit
    help: Prune the pretrained encoder and train every component
    script:
      - python -m spacy train ${vars.config} --output ${vars.output} --gpu-id ${vars.gpu}
    deps: ["${vars.config}", corpus]
    outputs: ["${vars.output}/model-best"]

  - name: export
    help: Save the best checkpoint, with int8 weights, as the pipeline that absa_zh_en loads
    script:
      - python -m spacy_absa.cli.recipe export ${vars.output}/model-best absa_zh_en
    deps: ["${vars.output}/model-best"]
    outputs: [absa_zh_en/encoder]

  - name: evaluate
    help: Score that pipeline on the test sets, and write the scores into the model card
    script:
      - python -m spacy_absa.cli.recipe evaluate ./absa_zh_en corpus/test --output metrics/test.json --card absa_zh_en/MODEL_CARD.md

  - name: package
    help: Build the wheel, which holds the code and that pipeline, in dist/
    script:
      - python -m build --wheel

assets:
  - dest: assets/corpora/semeval2014/Restaurants_Train_v2.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Train_v2.xml
    checksum: "3ff69b7e88170c37f3bed0434048c1e3"
  - dest: assets/corpora/semeval2014/Restaurants_Test_Gold.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/rest/Restaurants_Test_Gold.xml
    checksum: "fd54bef11744ea164ec09df63eff0734"
  - dest: assets/corpora/semeval2014/Laptop_Train_v2.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptop_Train_v2.xml
    checksum: "caa69466ecf7b52321b056d1ebbfa726"
  - dest: assets/corpora/semeval2014/Laptops_Test_Gold.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14/laptop/Laptops_Test_Gold.xml
    checksum: "dc2317ed5d4316555a66094aa9e4614b"
  - dest: assets/corpora/mams/atsa/train.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/train.xml
    checksum: "75ae4828f8826beb099a1fe5fc75fa59"
  - dest: assets/corpora/mams/atsa/val.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/val.xml
    checksum: "f14f3d11e80c4d139a5e8654812f8836"
  - dest: assets/corpora/mams/atsa/test.xml
    url: https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw/test.xml
    checksum: "abf06fbe3cb761ccee2c571bbaed7183"
  - dest: assets/corpora/semeval2016-en/ABSA16_Restaurants_Train_SB1_v2.xml
    url: https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/16/rest/ABSA16_Restaurants_Train_SB1_v2.xml
    checksum: "4594cfd2cd2f9bffa231e558f518e2fd"
  - dest: assets/corpora/acos/laptop_quad_train.tsv
    url: https://raw.githubusercontent.com/NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data/Laptop-ACOS/laptop_quad_train.tsv
    checksum: "1e9a852c85cfb6b17e3e64c086196e8e"
  - dest: assets/corpora/twitter-dong2014/train.raw
    url: https://raw.githubusercontent.com/songyouwei/ABSA-PyTorch/9a7c6c1c993ad772d5f439d32af4899b6698ea67/datasets/acl-14-short-data/train.raw
    checksum: "e23410025ff38a71f07a36db594d4cb1"
  - dest: assets/corpora/dmaste/beauty/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt
    checksum: "cd0f85a10d0431d3c8c543c9d8763655"
  - dest: assets/corpora/dmaste/electronics/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt
    checksum: "21bd620d6ed67601df57fd08b1604a52"
  - dest: assets/corpora/dmaste/fashion/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt
    checksum: "386c3046ef9192ef31c84f2daca6bf96"
  - dest: assets/corpora/dmaste/home/train.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt
    checksum: "df9b7ef18d85226dbd5462824cdf095e"
  - dest: assets/corpora/dmaste/beauty/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt
    checksum: "13184bd5a1912620d09665cad43d7f34"
  - dest: assets/corpora/dmaste/electronics/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt
    checksum: "01b1a976947955326260ce2f4a339d0f"
  - dest: assets/corpora/dmaste/fashion/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt
    checksum: "de47ba73f330a9f16731da0576cd657a"
  - dest: assets/corpora/dmaste/home/dev.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt
    checksum: "258fb0d32eb327222f5306d14892fb68"
  - dest: assets/corpora/dmaste/book/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/test.txt
    checksum: "29e7eebe41bb607584fda608abe5f484"
  - dest: assets/corpora/dmaste/pet/test.txt
    url: https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/pet/test.txt
    checksum: "13556bc85b9c87708d01aee3d3152a61"
  - dest: assets/corpora/oats/amazon_ff/quads/train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/train.txt
    checksum: "ebba83164e776439faf6f007254f9858"
  - dest: assets/corpora/oats/coursera/quads/train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/coursera/quads/train.txt
    checksum: "10024ddc877350801f84b761343301d5"
  - dest: assets/corpora/oats/hotels/quads/train.txt
    url: https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/train.txt
    checksum: "50b45363c026b4ab701c4b8d2d4ad030"
  - dest: assets/corpora/m-absa/phone/en/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/phone/en/train.txt
    checksum: "d61e5de01d386b2840a9e45484b3ece4"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_restaurant_train_alltasks_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_3/zho/zho_restaurant_train_alltasks_polarity.jsonl
    checksum: "65a17145c9c54a01e7aff0807fdef7bc"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_restaurant_dev_task3_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_3/zho/zho_restaurant_dev_task3_polarity.jsonl
    checksum: "f5e07af6c7644a4a69404ee1edb6335f"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_restaurant_test_task3_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_3/zho/zho_restaurant_test_task3_polarity.jsonl
    checksum: "c7d9fb8bcaaaad49cb9f470ea413f5bb"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_laptop_train_alltasks_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_3/zho/zho_laptop_train_alltasks_polarity.jsonl
    checksum: "404047a84b6c6a0316cfa537704f8e43"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_laptop_dev_task3_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_3/zho/zho_laptop_dev_task3_polarity.jsonl
    checksum: "010fc8a8710416a061ad964a0c5671ee"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_laptop_test_task3_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_3/zho/zho_laptop_test_task3_polarity.jsonl
    checksum: "e2f8d86364fcec26802e47a468800b06"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_restaurant_dev_task1_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_1/zho/zho_restaurant_dev_task1_polarity.jsonl
    checksum: "02454ee0fd57889a7c507ad2091514d7"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_restaurant_test_task1_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_1/zho/zho_restaurant_test_task1_polarity.jsonl
    checksum: "024372c580ebf906aa2bf1640a58e73b"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_laptop_dev_task1_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_1/zho/zho_laptop_dev_task1_polarity.jsonl
    checksum: "7b4480442f08ccab1ed043084025c2ec"
  - dest: assets/corpora/semeval2026-dimabsa-zh/zho_laptop_test_task1_polarity.jsonl
    url: https://raw.githubusercontent.com/DimABSA/DimABSA2026/bdc93be1224106ae7d3eb95739c02a76ed4ae8a1/task-dataset/track_a/categorical/subtask_1/zho/zho_laptop_test_task1_polarity.jsonl
    checksum: "39a2c6a81bd571eae23d14957a8a2b6c"
  - dest: assets/corpora/zhijiang2019/Train_makeup_reviews.csv
    url: https://raw.githubusercontent.com/zhusleep/comments_miner/bf65338f17d5f123a7488131238d765ec6236a21/TRAIN/Train_makeup_reviews.csv
    checksum: "3ae3a5f54a8b8f18191c180360988932"
  - dest: assets/corpora/zhijiang2019/Train_makeup_labels.csv
    url: https://raw.githubusercontent.com/zhusleep/comments_miner/bf65338f17d5f123a7488131238d765ec6236a21/TRAIN/Train_makeup_labels.csv
    checksum: "3c372b0952feb86b759c7266d754d076"
  - dest: assets/corpora/zhijiang2019/Train_laptop_reviews.csv
    url: https://raw.githubusercontent.com/zhusleep/comments_miner/bf65338f17d5f123a7488131238d765ec6236a21/TRAIN/Train_laptop_reviews.csv
    checksum: "ffa9efb89ed1be5c9baa5c2cf95b02b3"
  - dest: assets/corpora/zhijiang2019/Train_laptop_labels.csv
    url: https://raw.githubusercontent.com/zhusleep/comments_miner/bf65338f17d5f123a7488131238d765ec6236a21/TRAIN/Train_laptop_labels.csv
    checksum: "6c8695ff8f2835c17797ae6e2af92e1a"
  - dest: assets/corpora/m-absa/hotel/zh/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/hotel/zh/train.txt
    checksum: "ad2b28b4ed697e393fc4bc01b85e1c73"
  - dest: assets/corpora/m-absa/hotel/en/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/hotel/en/train.txt
    checksum: "820cc8372a5032111959e55cd787cb89"
  - dest: assets/corpora/m-absa/food/zh/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/food/zh/train.txt
    checksum: "522aa0a95ff13a7645d994c77e079105"
  - dest: assets/corpora/m-absa/food/en/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/food/en/train.txt
    checksum: "e9bc5b638746434dba9880dc747b2585"
  - dest: assets/corpora/m-absa/coursera/zh/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/coursera/zh/train.txt
    checksum: "e1aecd1b314f2128847b1f700cd6b02f"
  - dest: assets/corpora/m-absa/coursera/en/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/coursera/en/train.txt
    checksum: "cbc0d57e539893811d1f6ea1fbccf750"
  - dest: assets/corpora/m-absa/restaurant/zh/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/restaurant/zh/train.txt
    checksum: "f0a20e3d8cde7c24bd9889efb7d6f768"
  - dest: assets/corpora/m-absa/restaurant/en/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/restaurant/en/train.txt
    checksum: "29936281feae190bd7da348da8b0b7d0"
  - dest: assets/corpora/m-absa/laptop/zh/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/laptop/zh/train.txt
    checksum: "46a3580f2962cb2f98ea4911a2d30c7b"
  - dest: assets/corpora/m-absa/laptop/en/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/laptop/en/train.txt
    checksum: "889ec3f4a276db95e9112876adbf65ac"
  - dest: assets/corpora/m-absa/phone/zh/train.txt
    url: https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data/phone/zh/train.txt
    checksum: "567a98cc2eeaf70a65ec5069a2859a24"
  - dest: assets/corpora/diaasq-zh/train.json
    url: https://raw.githubusercontent.com/unikcc/DiaASQ/a7e3e35b07ca618f8e72d0e59b2ee38e860e45ac/data/dataset/jsons_zh/train.json
    checksum: "30ce6e02712371bb9ade6425da64d39d"
  - dest: assets/corpora/ud-english-ewt/en_ewt-ud-train.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-train.conllu
    checksum: "fa9865539033efcf99ea90f8b93d6646"
  - dest: assets/corpora/ud-english-ewt/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-dev.conllu
    checksum: "cb1da95ff28a449cb9bc286c922e15e1"
  - dest: assets/corpora/ud-english-ewt/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/4c89b5833a70aa5ed3a00bad2f23f57992cc7df8/en_ewt-ud-test.conllu
    checksum: "01630da0129f8600ef761dbcfd18b9e2"
  - dest: assets/corpora/ud-chinese-gsdsimp/zh_gsdsimp-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864/zh_gsdsimp-ud-dev.conllu
    checksum: "07dd45d5dd196417d376fcd43d2757f6"
  - dest: assets/corpora/ud-chinese-gsdsimp/zh_gsdsimp-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-GSDSimp/eb3aed31ebb170897405ee5cd1db83a1a0b11864/zh_gsdsimp-ud-test.conllu
    checksum: "3d3cab8f5efb484a906c66b5a9985b0c"
  - dest: assets/corpora/ud-chinese-small/zh_pud-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-PUD/2849afd946a8c01b3e9acdf3e7afa8670cf2777d/zh_pud-ud-test.conllu
    checksum: "fbd2f6f5fb2c72e73460fbcfb9001c87"
  - dest: assets/corpora/ud-chinese-small/zh_cfl-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-CFL/c699eaa4603390a6a24314b1952177517cad0546/zh_cfl-ud-test.conllu
    checksum: "437aced0ff2a878d754fcfc9a04e399a"
  - dest: assets/corpora/ud-chinese-small/zh_hk-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Chinese-HK/77ecd3ca188a59e53385f9fffd13219952187d03/zh_hk-ud-test.conllu
    checksum: "73a7c440f1e8fbb5e2c7ea55bb982402"
