PYTHON ?= python3
VARIANT ?= ulis
RELEASE ?= fe13bd0
BIN = .venv/bin

# These run with bounds checks, in a process of their own beside the others.
BOUNDED = tests/sim/games/test_invariants.py tests/sim/engine/test_events.py tests/strategies/test_hidden_cards.py

.PHONY: compare quick test thorough test-unbounded test-bounded oldest check signatures bench waits peers

compare: .venv/installed
	$(BIN)/simcards compare --variant $(VARIANT)

quick: check
	$(BIN)/pytest -n auto --dist loadfile --quick

test: .venv/installed-dev
	$(MAKE) --no-print-directory --jobs 2 test-unbounded test-bounded

thorough: .venv/installed-dev
	$(MAKE) --no-print-directory test PYTEST_FLAGS=--thorough

test-unbounded:
	$(BIN)/pytest -q -n auto --dist loadfile --durations 20 $(PYTEST_FLAGS) $(addprefix --ignore ,$(BOUNDED))

test-bounded:
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q --durations 5 $(PYTEST_FLAGS) $(BOUNDED)

oldest:
	$(PYTHON) -m venv .venv-oldest
	$(PYTHON) tests/oldest.py > .venv-oldest/constraints.txt
	.venv-oldest/bin/pip install --quiet --constraint .venv-oldest/constraints.txt --editable '.[dev]'
	.venv-oldest/bin/pytest -q -n auto --dist loadfile --quick

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

signatures: .venv/installed
	$(BIN)/python tests/signatures.py

bench: .venv/installed
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/peers.py
	$(BIN)/python benchmarks/kit.py
	$(BIN)/python benchmarks/compiling.py
	$(BIN)/python benchmarks/stepping.py
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/score_sheets.py
	$(BIN)/python benchmarks/against.py $(RELEASE)

# Each command on each game. It takes hours, and goes on where it was stopped.
waits: .venv/installed
	$(BIN)/python benchmarks/waits.py

# Optional: the other toolkits that the benchmarks measure against.
peers: .venv/installed
	$(BIN)/pip install --quiet open_spiel==2.0.2 rlcard==1.2.0 gymnasium

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "simcards needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch .venv/installed $@
