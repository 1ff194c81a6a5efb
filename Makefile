PYTHON ?= python3
VENV ?= .venv
# The release that the tests and the published figures use.
TORCH ?= torch==2.13.0
RUN = $(VENV)/bin/python -m

.PHONY: demo test

demo: $(VENV)/.installed
	@$(VENV)/bin/python examples/demo.py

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
