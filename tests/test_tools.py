"""The tools use private names, and most are too slow to run here, so a rename could break one unseen."""

import importlib
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[1] / "tools"
# It needs PyTorch, and has an environment of its own.
APART = "transcribe"


@pytest.mark.parametrize("name", sorted({path.stem for path in TOOLS.glob("*.py")} - {APART}))
def test_a_tool_finds_all_that_it_imports(name):
    assert importlib.import_module(f"tools.{name}").__doc__
