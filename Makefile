PYTHON ?= python3
BIN := .venv/bin
CATALOGS := $(shell find campaign rules -name '*.po')
# A file's tests share games and browsers, so each goes whole to one worker. tests/conftest.py sets their order.
BY_FILE := --dist loadfile --no-loadscope-reorder
SIDE_BY_SIDE := --numprocesses auto --maxprocesses 4 $(BY_FILE)
# Many service tests wait for a server, so a third worker pays even on two cores.
WITH_SERVERS := --numprocesses 3 $(BY_FILE)

# Or each worker would compile every module and test again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: install demo test test-services check messages manual promises lock

install: .venv/installed $(CATALOGS:.po=.mo)

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Vedette needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --require-hashes -r requirements.lock
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@

%.mo: %.po | .venv/installed
	@$(BIN)/pybabel --quiet compile --input-file $< --output-file $@ --locale fr

demo: install
	@$(BIN)/python manage.py serve --demo

test: install
	$(BIN)/pytest $(SIDE_BY_SIDE)

test-services: install
	$(BIN)/pytest $(WITH_SERVERS) -m 'service or browser or slow' --durations 20

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

messages: install
	$(BIN)/python -m scripts.messages

manual: install
	$(BIN)/python -m scripts.manual

promises: install
	$(BIN)/python -m scripts.promises

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --generate-hashes --no-header -o requirements.lock
