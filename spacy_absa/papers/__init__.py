"""Reproducing the papers: pretraining their features, running their experiments, and the table."""
