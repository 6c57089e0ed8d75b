"""What the pages show, read from the journal."""

from typing import Any

Json = dict[str, Any]
