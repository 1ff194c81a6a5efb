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
	$(ABSA) report assets/demo_reviews.csv -o $(DEMO)/report.html -o $(DEMO)/report.xlsx --overwrite

test: $(VENV)/.installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	npx --yes --package typescript@5.9.3 tsc
	$(RUN) pytest -q -n 2

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(RUN) pip install -q "$(TORCH)"
	$(RUN) pip install -q -e .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(RUN) pip install -q -e ".[dev]"
	touch $@
