PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test lint bench faults screenshots

run: .venv/installed
	$(BIN)/showhands serve $(ARGS)

install: .venv/installed

test: .venv/installed-test
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/installed-lint node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	npx biome ci
	npx tsc

bench: .venv/installed-test
	$(BIN)/python -m tests.benchmarks $(ARGS)

faults: .venv/installed-test
	SHOWHANDS_TEST_KILLS=100 SHOWHANDS_TEST_LECTURES=20 $(BIN)/pytest tests/faults tests/live/test_machine.py

screenshots: .venv/installed-test
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Showhands needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-test: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test,cluster]'
	@touch .venv/installed $@

.venv/installed-lint: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[lint,cluster]'
	@touch .venv/installed $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
