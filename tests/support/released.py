"""What earlier releases stored."""

import tarfile

from tests.support.programs import REPOSITORY

ARCHIVES = sorted((REPOSITORY / "tests" / "released").glob("*.tar.xz"))


def unpack(archive, folder):
    with tarfile.open(archive) as opened:
        opened.extractall(folder, filter="data")
    return folder


def has_all_of(now, then):
    """Later releases may add fields."""
    return [{key: line[key] for key in old} for line, old in zip(now, then, strict=True)] == then
