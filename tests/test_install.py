import re
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tools.install import CURRENT, OLDER_MACS, REPOSITORY, Computer, lock_for, python_request, why_not


@pytest.mark.parametrize(
    ("computer", "lock", "python"),
    [
        (Computer("Linux", "aarch64", (2, 36)), CURRENT, "cpython>=3.11,<3.14"),
        (Computer("Darwin", "arm64", (23, 0, 0)), CURRENT, "cpython>=3.11,<3.14"),
        (Computer("Darwin", "arm64", (22, 6, 0)), OLDER_MACS, "cpython>=3.11,<3.13"),
        (Computer("Darwin", "x86_64", (24, 1, 0)), OLDER_MACS, "cpython>=3.11,<3.13"),
        (Computer("Windows", "arm64", (10, 0, 26100)), CURRENT, "cpython->=3.11,<3.14-windows-x86_64-none"),
        (Computer("Windows", "amd64", (10, 0, 1), 32), CURRENT, "cpython->=3.11,<3.14-windows-x86_64-none"),
    ],
)
def test_each_computer_gets_a_lock_and_a_python_that_have_wheels(computer, lock, python):
    assert (why_not(computer), lock_for(computer), python_request(computer)) == (None, lock, python)


@pytest.mark.parametrize(
    ("computer", "words"),
    [
        (Computer("Linux", "aarch64", (2, 36), 32), "32-bit"),
        (Computer("Linux", "riscv64", (2, 39)), "riscv64"),
        (Computer("Linux", "x86_64", (2, 17)), "glibc 2.17"),
        (Computer("Linux", "x86_64", ()), "musl"),
        (Computer("Darwin", "x86_64", (20, 6, 0)), "macOS 12"),
        (Computer("Windows", "arm64", (10, 0, 19045)), "Windows 11"),
        (Computer("FreeBSD", "amd64", ()), "FreeBSD"),
    ],
)
def test_a_computer_without_wheels_is_told_why(computer, words):
    assert words in why_not(computer)


def test_every_dependency_is_imported():
    source = "\n".join(path.read_text("utf-8") for path in (REPOSITORY / "host").rglob("*.py"))
    modules = re.findall(r'(?m)(?:^\s*from |^\s*import |import_module\(")(\w+)', source)
    packages = packages_distributions()
    used = {name.lower().replace("_", "-") for module in modules for name in packages.get(module, ())}
    wanted = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]
    # zoneinfo reads tzdata where the system has no zones.
    assert {line.partition(">")[0] for line in wanted} - used == {"tzdata"}
