PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, and each would compile the package anew.
unexport PYTHONDONTWRITEBYTECODE
# These folders of tests are slow or need more than Python, and each has a target of its own.
APART := browser clients fuzzing package released server
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(APART:%=--ignore tests/%)
NODE := tools/page/node_modules
PRETTIER := $(NODE)/.bin/prettier --print-width 120 --log-level warn "service/**/*.{js,ts,css}" "{tools/page,tests/clients}/*.{js,ts}"

.PHONY: run test test-long test-fuzzing test-browser test-clients test-package test-released test-server mutants lint format spec messages pins bench screenshot clean

run: .venv/run.installed
	exec $(BIN)/tjueen serve $(if $(HOST),--host '$(HOST)') $(if $(PORT),--port '$(PORT)')

test: .venv/test.installed
	$(PYTEST) -m "not long"

# The further seeds and the longest runs of the tests above.
test-long: .venv/test.installed
	$(PYTEST) -m long

test-fuzzing: .venv/test.installed
	$(BIN)/pytest -n 2 tests/fuzzing

# Needs Linux.
test-server: .venv/test.installed
	$(BIN)/pytest -n 2 tests/server

# Needs Node.js, WebKitWebDriver, Xvfb, nginx, and Chromium on PATH or named by CHROMIUM.
test-browser: .venv/dev.installed $(NODE)
	$(BIN)/pytest -n 2 --dist worksteal tests/browser

# Needs Node.js 20 or later, and Java.
test-clients: .venv/dev.installed
	$(BIN)/pytest tests/clients

test-package: .venv/dev.installed
	$(BIN)/pytest tests/package

# Needs git, and the project's history.
test-released: .venv/test.installed
	$(BIN)/pytest tests/released

# Slow, and outside CI. It ends with the mutants that no test noticed. ONLY='tjueen.engine.wagers.*' tries a part.
mutants: .venv/dev.installed
	$(BIN)/python -m tools.mutants $(foreach part,$(ONLY),'$(part)')

# Needs Node.js, for the page.
lint: .venv/dev.installed $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(PRETTIER) --check
	$(NODE)/.bin/eslint --config tools/page/eslint.config.js service
	node tools/page/api-types.js
	$(NODE)/.bin/tsc --project tools/page

format: .venv/dev.installed $(NODE)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(PRETTIER) --write

# Rewrites openapi.yaml, the typed requests, and the tables of rules in docs/rules.md.
spec: .venv/test.installed
	$(BIN)/python -m tjueen.spec openapi.yaml
	$(BIN)/python -m tools.request_types
	$(BIN)/python -m tools.rule_tables

# Adds new messages to the Norwegian catalogues, and drops those no longer used.
messages: .venv/test.installed
	$(BIN)/python -m tools.catalogues

pins: .venv/dev.installed
	for group in run test dev; do \
		$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate \
			pyproject.toml $$([ $$group = run ] || echo --group $$group) -o requirements/$$group.txt $(UV_FLAGS) || exit; \
	done

# Needs wrk, and Linux. ONLY=throughput runs one part.
bench: .venv/dev.installed
	$(BIN)/python -m benchmarks $(ONLY)

screenshot: .venv/dev.installed
	$(BIN)/python -m tools.screenshot docs/table.png

clean:
	rm -rf .mutants .venv .hypothesis .schemathesis .*_cache dist $(NODE)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tjueen needs Python 3.11 or later: set PYTHON")'
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --require-hashes -r $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@touch $@

$(NODE): tools/page/package-lock.json
	npm ci --prefix tools/page --no-audit --no-fund
	@touch $@
