PYTHON ?= python3
VENV ?= .venv
# The release that the tests and the published figures use.
TORCH ?= torch==2.13.0
RUN = $(VENV)/bin/python -m
ABSA = $(VENV)/bin/absa
DEMO ?= demo

.PHONY: demo test

demo: $(VENV)/.installed
	@mkdir -p $(DEMO)
	$(ABSA) analyze assets/demo_reviews.csv -o $(DEMO)/results.jsonl --overwrite
	$(ABSA) report $(DEMO)/results.jsonl -o $(DEMO)/report.html --overwrite \
		--rating-column stars --date-column date --group-by product

test: $(VENV)/.installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) pytest -q -n 2

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(RUN) pip install -q "$(TORCH)"
	$(RUN) pip install -q -e .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(RUN) pip install -q -e ".[dev]"
	touch $@
