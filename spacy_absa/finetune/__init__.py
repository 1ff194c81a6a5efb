"""Fine-tuning a pipeline on a team's labels, scoring it, and packaging it."""
