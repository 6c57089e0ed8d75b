"""Finding the outside programs that some tests and benchmarks run on."""

import os
import shutil
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
LOCAL_TOOLS = REPOSITORY / ".tools" / "bin"
OTHER_NAMES = {"chromium": ("chromium-browser", "google-chrome")}


def find_program(name):
    path = os.pathsep.join([os.environ.get("PATH", ""), str(LOCAL_TOOLS), "/usr/sbin"])
    return next(filter(None, (shutil.which(n, path=path) for n in (name, *OTHER_NAMES.get(name, ())))), None)
