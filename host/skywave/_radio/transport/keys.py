"""The radios that this user has paired, with their keys. Kept per user, never in a station folder."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from _skyradio.wire import PORT
from skywave._support.files import write_atomically
from skywave._support.home import settings_folder
from skywave.errors import InputError

_FORMAT = 1


class _Radios(BaseModel):
    format: int = _FORMAT
    keys: dict[str, str] = {}
    last: str = ""


def new_key() -> str:
    return secrets.token_hex(16)


def store_key(name: str, key: str | None) -> None:
    """`name` is a hostname or HOST:PORT. None forgets it."""
    with _lock():
        radios = _load()
        radios.keys.pop(_plain(name), None)
        if key:
            radios.keys[_plain(name)] = key
        elif _plain(radios.last) == _plain(name):
            radios.last = ""
        _save(radios)


def stored_key(name: str) -> str | None:
    return _load().keys.get(_plain(name))


def keys_for(target: str, given: str | None) -> list[str]:
    """A radio may be reached by an address it was not paired under. Trying a key does not reveal it."""
    if key := given or os.environ.get("SKYWAVE_KEY") or stored_key(target):
        return [key.strip()]
    return list(dict.fromkeys(reversed(_load().keys.values())))


def note_last(target: str) -> None:
    with _lock():
        radios = _load()
        if radios.last != target:
            _save(radios.model_copy(update={"last": target}))


def last_radio() -> str:
    """The one last used or paired; empty if there is none."""
    radios = _load()
    return radios.last or next(reversed(radios.keys), "")


def default_radio() -> str:
    if target := last_radio():
        return target
    raise InputError("No radio is known yet.", "Name one with --to: a serial port, or HOST[:PORT].")


def _plain(name: str) -> str:
    return name.lower().removesuffix(f":{PORT}").removesuffix(".").removesuffix(".local")


def _path() -> Path:
    return settings_folder() / "radios.json"


def _lock() -> FileLock:
    settings_folder().mkdir(parents=True, exist_ok=True)
    return FileLock(_path().with_suffix(".lock"))


def _load() -> _Radios:
    try:
        radios = _Radios.model_validate_json(_path().read_bytes())
    except FileNotFoundError:
        return _Radios()
    except ValidationError:
        raise InputError(
            f"{_path()} is damaged.", "Delete it, and pair the radio again with skywave flash."
        ) from None
    if radios.format > _FORMAT:
        raise InputError(f"{_path()} is from a newer Skywave.", "Upgrade Skywave.")
    return radios


def _save(radios: _Radios) -> None:
    write_atomically(_path(), radios.model_dump_json(indent=2).encode(), secret=True)
