PYTHON ?= python3
VARIANT ?= ulis
RELEASE ?= fe13bd0
BIN = .venv/bin

.PHONY: compare quick test check signatures bench peers

compare: .venv/installed
	$(BIN)/simcards compare --variant $(VARIANT)

quick: check
	$(BIN)/pytest -n auto --dist loadfile --quick

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadfile
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -n auto --dist worksteal tests/sim/games/test_invariants.py tests/sim/engine/test_events.py tests/strategies/test_hidden_cards.py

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
	$(BIN)/python benchmarks/scaling.py
	$(BIN)/python benchmarks/score_sheets.py
	$(BIN)/python benchmarks/against.py $(RELEASE)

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
