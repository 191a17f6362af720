PYTHON ?= python3
TESTS ?= not slow
BIN := .venv/bin
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.15 --no-header --no-annotate

.PHONY: book test serve lint benchmark pins

book: .venv/.installed
	$(BIN)/regbook build

# The tests start the command a hundred times, so it is compiled first.
test: .venv/.installed
	$(BIN)/python -m compileall -q lib
	$(BIN)/python -m pytest -n auto --dist loadfile -m '$(TESTS)'

serve: .venv/.installed
	$(BIN)/regbook serve

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.installed
	$(BIN)/python benchmarks/build.py

# After a change to the dependencies in pyproject.toml.
pins: .venv/.installed-dev
	echo '-e .[test]' | $(PIN) - --upgrade --output-file requirements.txt
	cp requirements.txt requirements-dev.txt
	echo '-e .[test,dev]' | $(PIN) - --output-file requirements-dev.txt

.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
