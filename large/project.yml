title: A large pipeline
description: Every component on a Hugging Face encoder, for a GPU. See docs/training.md.

vars:
  # -1 for the CPU, or the number of a GPU.
  gpu: 0
  transformer: FacebookAI/xlm-roberta-base
  # Its hidden size
  width: 768
  # Further options for spacy train, such as "--corpora.train.repeats.cars 10"
  overrides: ""
  output: ../training/large

commands:
  - name: train
    help: Train on the corpora that the main project's `prepare` command wrote
    script:
      - >-
        python -m spacy train config.cfg --output ${vars.output} --gpu-id ${vars.gpu}
        --paths.transformer ${vars.transformer} --listener.width ${vars.width} ${vars.overrides}
    deps: [config.cfg, ../corpus/train]
    outputs: ["${vars.output}/model-best"]
