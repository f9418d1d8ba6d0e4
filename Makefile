PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: install demo test test-long lint sentences eval bench bench-week bench-install local-model real-agents

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Retrocoach needs Python 3.11 or later, and $(PYTHON) is %d.%d. Name another, as in: make PYTHON=python3.13" % sys.version_info[:2])'
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[test]'
	touch $@

.venv/.linters: .venv/.installed
	$(PIP) --editable '.[lint]'
	touch $@

demo: install
	$(BIN)/retrocoach demo

# More workers than cores, as many tests mostly wait for a paced chat. Each would compile it all again without bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --quiet --numprocesses 4 --dist worksteal

test: install
	$(PYTEST) -m 'not long'

test-long: install
	$(PYTEST) -m long

lint: .venv/.linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After a change to the catalogue's examples.txt.
sentences: install
	$(PIP) --editable '.[train]'
	$(BIN)/python -m handlers.sentences.training

eval: install
	$(BIN)/python -m benchmarks.evaluation

bench: install
	$(BIN)/python -m benchmarks.scrubbing
	$(BIN)/python -m benchmarks.reading

bench-week: install
	$(BIN)/python -m benchmarks.week

bench-install: install
	$(BIN)/python -m benchmarks.install

local-model: install
	$(BIN)/python -m benchmarks.local_model

# For one check or agent: make real-agents ARGS="--check reading --agent codex"
real-agents: install
	$(BIN)/python -m benchmarks.real_agents $(ARGS)
