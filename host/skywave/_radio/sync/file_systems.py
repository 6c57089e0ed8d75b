"""Asking each operating system how a card is formatted."""

import os
import re
import subprocess
import sys
from pathlib import Path

# What a card of 4 to 32 GB is sold with.
_USUAL_CLUSTER = 32_768


def file_system_at(root: Path) -> str:
    """In lower case, if `root` is the top of a volume; otherwise empty."""
    root = root.resolve()
    if not os.path.ismount(root):
        return ""
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(32)
        ctypes.windll.kernel32.GetVolumeInformationW(str(root), None, 0, None, None, None, name, len(name))
        return name.value.lower()
    try:
        listing = subprocess.run(["mount"], capture_output=True, timeout=10, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return file_system_in(os.fsdecode(listing), str(root))


def file_system_in(listing: str, mount_point: str) -> str:
    """Reads what `mount` prints on Linux ("type exfat") and on macOS ("(exfat, ...")."""
    kinds = re.findall(rf" on {re.escape(mount_point)} (?:type |\()(\w+)", listing)
    return str(kinds[-1]).lower() if kinds else ""


def cluster_bytes(root: Path) -> int:
    return _USUAL_CLUSTER if sys.platform == "win32" else os.statvfs(root).f_frsize
