PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test test-slow test-trino bench lint lock

install: .venv/with-tools

.venv/with-app: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	@echo 'Installing into .venv. The first time takes a few minutes.'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable .
	$(BIN)/python -m compileall -q analyst
	touch $@

.venv/with-tools: .venv/with-app
	$(BIN)/python -m pip install --quiet --prefer-binary --constraint requirements.txt --editable '.[dev]'
	touch $@

run: .venv/with-app
	$(BIN)/analyst app

test: install
	$(BIN)/python -m pytest --quiet --numprocesses 2

# The tests that drive a browser, start a server, build a wheel or take many seconds.
test-slow: install
	$(BIN)/python -m pytest --quiet -m 'browser or slow'

# The warehouse tests on a real Trino. Needs micromamba, and about 2 GB of disk.
test-trino: install
	test -d .trino || micromamba create -y -p ./.trino -c conda-forge trino-server
	TRINO_PREFIX=.trino $(BIN)/python -m pytest --quiet -m slow tests/guards/test_warehouses.py tests/language/test_engines.py

# Speed, memory and tokens. PARTS="peers load" runs only those: see docs/benchmarks.md.
bench: install
	$(BIN)/python -m benchmarks $(PARTS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins what a deployment installs: the dependencies that pyproject.toml declares, and the warehouse drivers. Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra postgres --extra trino pyproject.toml -o requirements.txt
