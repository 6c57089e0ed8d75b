PYTHON ?= python3
STATION ?= my-station

BIN := $(CURDIR)/.venv/bin
WRITER = $(if $(MODEL),--model "$(MODEL)") $(if $(API_BASE),--api-base "$(API_BASE)") $(if $(VOICE),--voice "$(VOICE)")

# Some containers set this, and each of the many commands that the tests start would compile its libraries anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo month flash test lint platforms bench docs lock

setup: .venv/.installed

.venv/.installed: pyproject.toml requirements.lock requirements-older-macs.lock
	@$(PYTHON) tools/install.py
	@touch $@

demo: setup
	@"$(BIN)/skywave" demo --checkpoint-dir checkpoints $(WRITER)

month: setup
	@test -d "$(STATION)" || "$(BIN)/skywave" init "$(STATION)"
	@cd "$(STATION)" && "$(BIN)/skywave" month $(if $(TARGET),"$(TARGET)") $(WRITER) \
		--checkpoint-dir "$(CURDIR)/checkpoints/$$(basename "$$PWD")"

flash: setup
	@"$(BIN)/skywave" flash $(ARGS)

test: setup
	"$(BIN)/pytest" --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

.tools/stubs: | setup
	PATH="$(BIN):$$PATH" uv pip install --quiet --python "$(BIN)/python" --target $@ \
		micropython-esp32-stubs==1.29.0.post1 micropython-stdlib-stubs==1.29.0.post2

lint: setup .tools/stubs
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/mypy" --config-file firmware/mypy.ini
	"$(BIN)/lint-imports"

platforms: setup
	"$(BIN)/python" -m tools.check_platforms

bench: setup
	"$(BIN)/python" -m tools.bench $(ARGS)

docs: setup
	"$(BIN)/python" -m tools.command_reference

LOCK = PATH="$(BIN):$$PATH" uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate \
	--no-header pyproject.toml

lock:
	$(LOCK) --output-file requirements.lock
	cp requirements.lock requirements-older-macs.lock
	$(LOCK) --constraints tools/older-macs.txt --output-file requirements-older-macs.lock
