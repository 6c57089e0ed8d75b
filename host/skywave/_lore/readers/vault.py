"""The folders that notes are kept in: what they say of a note, and what in them is not lore."""

import json
import re
from contextlib import suppress
from pathlib import Path

from skywave._support.files import read_text
from skywave.errors import InputError

_CLUTTER = re.compile(
    r"[.~]|__MACOSX$|readme(?:\.|$)|thumbs\.db$|desktop\.ini$|node_modules$|.*\.excalidraw\.md$|.*\.sync-conflict-"
    r"|(?-i:LICEN[CS]E|CHANGELOG|CONTRIBUTING|CLAUDE|AGENTS)(?:\.|$)|(?:.*[ _-])?template\.md$"
    r"|(?:z+[ _-]|[\W\d_]*)(?:templates?|templater|trash)$|_(?:includes|layouts|site)$",
    re.IGNORECASE,
)
# Where Obsidian, and its Templater plugin, note the folder of templates.
_TEMPLATE_SETTINGS = {"templates.json": "folder", "plugins/templater-obsidian/data.json": "templates_folder"}


def is_clutter(name: str) -> bool:
    return bool(_CLUTTER.match(name))


def vault_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if (each / ".obsidian").is_dir()), None)


def template_folders(vault: Path) -> set[Path]:
    found = set()
    for name, key in _TEMPLATE_SETTINGS.items():
        if (path := vault / ".obsidian" / name).is_file():
            with suppress(InputError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                found.add(vault / json.loads(read_text(path))[key].strip("/"))
    return found
