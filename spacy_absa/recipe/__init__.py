"""How the shipped weights and the papers' results are made. Predicting never imports it."""
