title: A large pipeline
description: Every component on a Hugging Face encoder, for a GPU. See docs/training.md.

vars:
  # -1 for the CPU, or the number of a GPU.
  gpu: 0
  transformer: FacebookAI/xlm-roberta-base
  # Its hidden size
  width: 768
  # Changes to the config, such as "corpora.train.repeats.cars=10"
  overrides: ""
  output: ../training/large

commands:
  - name: train
    help: Train on the corpora that the main project's `prepare` command wrote
    script:
      - >-
        python -m spacy_absa.cli.recipe overlay ../configs/absa_zh_en.cfg config.cfg ${vars.output}.cfg
        --overrides "${vars.overrides}"
      - >-
        python -m spacy train ${vars.output}.cfg --output ${vars.output} --gpu-id ${vars.gpu}
        --paths.transformer ${vars.transformer} --listener.width ${vars.width}
    deps: [config.cfg, ../configs/absa_zh_en.cfg, ../corpus/train]
    outputs: ["${vars.output}/model-best"]
