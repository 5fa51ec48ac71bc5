# Each target sets up what it needs in .venv. PYTHON=python3.13 picks the interpreter.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo run test coverage lint soak bench docs screenshots migration released

demo: .venv/has-demo
	$(BIN)/superdead-bot demo

run: .venv/has-bot .env
	$(BIN)/superdead-bot

test: .venv/has-dev
	$(BIN)/pytest -n auto

coverage: .venv/has-dev
	$(BIN)/pytest -n auto --cov --cov-report=term-missing:skip-covered

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/has-bot
	$(BIN)/python -m tests.wire.soak $(if $(KILLS),--kills $(KILLS)) $(if $(SEED),--seed $(SEED))

# In an environment of its own, so that it measures what a host installs. ONLY=load runs one part.
# `everything` plays the tests' scenes, so it needs the tests' environment.
ONLY ?= dice odds storage surge everything record load timers scale memory self_play
bench: .venv-bench/has-bench .venv-d20/created .venv/has-dev
	for part in $(ONLY); do \
		[ $$part = everything ] && python=$(BIN)/python || python=.venv-bench/bin/python; \
		$$python -m benchmarks.$$part || exit; \
	done

docs: .venv/has-bot
	$(BIN)/python -m docs.generators.pages

screenshots: .venv/has-dev
	$(BIN)/python -m docs.generators.screenshots

migration: .venv/has-dev
	$(BIN)/python -m db.migrations.draft "$(NAME)"
	$(BIN)/ruff format db/migrations

released: .venv/has-dev
	$(BIN)/python -m tests.released.make

.env:
	umask 077 && cp .env.example .env

.venv/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-bot: pyproject.toml constraints.txt | .venv/created
	$(INSTALL) -e .
	@touch $@

.venv/has-demo .venv/has-dev: .venv/has-%: pyproject.toml constraints.txt | .venv/created
	$(INSTALL) -e '.[$*]'
	@touch $@

# Avrae's d20 needs an old lark, which clashes with ours.
.venv-d20/created:
	$(PYTHON) -m venv .venv-d20
	.venv-d20/bin/python -m pip install --quiet --disable-pip-version-check d20==1.1.2
	@touch $@

.venv-bench/has-bench: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[bench]'
	@touch $@
