PYTHON ?= python3
BIN := .venv/bin
PROTOC = $(BIN)/python -m grpc_tools.protoc -Iprotos protos/tagsense/v1/*.proto \
	--python_out=$(1) --pyi_out=$(1) --grpc_python_out=$(1)

.PHONY: run test check bench stubs lock

run: .venv/ready
	$(BIN)/tagsense

test: check
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

check: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	fresh=$$(mktemp -d) && $(call PROTOC,$$fresh) && \
		diff -r -x __init__.py -x __pycache__ -x py.typed $$fresh/tagsense/v1 shared/tagsense/v1; \
		status=$$?; rm -r $$fresh; exit $$status

bench: .venv/ready
	$(BIN)/python -m tests.benchmarks $(ONLY)

stubs: .venv/ready
	$(call PROTOC,shared)

lock: $(BIN)/uv
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --all-extras --group dev --group bench -o requirements.lock

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv

.venv/ready: pyproject.toml requirements.lock | $(BIN)/uv
	$(BIN)/uv pip install -q -p .venv --compile-bytecode -r requirements.lock -e .
	touch $@
