"""PyTorch modules. A batch is flat: one row for each token of each text, with no padding."""
