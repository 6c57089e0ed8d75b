"""The steps of flashing, in order. Whatever can be refused is refused before the board is touched."""

from collections.abc import Callable
from pathlib import Path

from _skyradio.settings import SETTINGS_FILE
from skywave._radio.build.compiling import MAIN, PACKAGE, firmware_files
from skywave._radio.flashing.board_settings import BoardSettings, Changes, parse_settings
from skywave._radio.flashing.boot_loader import open_boot_loader
from skywave._radio.flashing.download import RELEASE, download_page, fetch_image
from skywave._radio.flashing.images import flaw_of, read_image
from skywave._radio.flashing.port_finder import Cable
from skywave._radio.flashing.repl import open_repl
from skywave._radio.flashing.self_test import Check, run_self_test
from skywave._radio.targets import open_session
from skywave._radio.transport import keys
from skywave._support.computer_clock import checked_now
from skywave._support.progress import Reporter
from skywave.errors import InputError, SkywaveError

Confirm = Callable[[str], bool]


def write_micropython(
    cable: Cable, image_file: Path | None, changes: Changes, confirm: Confirm, reporter: Reporter
) -> None:
    checked_now()  # The self-test sets the radio's clock.
    image = read_image(image_file) if image_file else None
    reporter.note(f"Looking for the chip on {cable.port}.")
    with open_boot_loader(cable) as loader:
        chip = loader.chip
        reporter.note(f"Found an {chip.name}.")
        _warn_of_namesake(BoardSettings().changed(changes, chip), "", reporter)
        if image is None:
            image = fetch_image(chip, reporter)
        elif flaw := flaw_of(image, chip):
            raise InputError(
                f"{image_file} {flaw}.", f"Take the v{RELEASE} .bin file from {download_page(chip)}"
            )
        if not confirm(f"Erase everything on the {chip.name} at {cable.port}? Its SD card is left alone."):
            raise SkywaveError(
                "Nothing was erased.",
                "To erase without the question, add --yes. To keep a radio's settings, add --update.",
            )
        loader.write(image, reporter)
    cable.follow_reset()


def install_radio(cable: Cable, changes: Changes, confirm: Confirm, reporter: Reporter) -> list[Check]:
    """On a board that has MicroPython: the firmware, the settings with these changes, and the self-test."""
    with open_repl(cable.port) as board:
        if board.release != RELEASE:
            reporter.warn(f"The board has MicroPython {board.release}, and the radio is made for {RELEASE}.")
        program = board.read(MAIN)
        is_foreign = program and PACKAGE.encode() not in program
        if is_foreign and not confirm(f"The board has another program. Replace its {MAIN} and settings?"):
            raise SkywaveError("Nothing was changed.", "To replace it without the question, add --yes.")
        old = parse_settings(None if is_foreign else board.read(SETTINGS_FILE), reporter)
        new = old.changed(changes, board.chip)
        if old.key:
            _warn_of_namesake(new, old.key, reporter)
        files = {SETTINGS_FILE: new.model_dump_json().encode(), **firmware_files(board.mpy)}
        if not board.install(files, reporter):
            reporter.note("The firmware and its settings are up to date.")
    if old.key and keys.stored_key(old.hostname) == old.key:
        keys.store_key(old.hostname, None)
    keys.store_key(new.hostname, new.key)
    cable.follow_reset()
    with open_session(cable.port) as session:
        return run_self_test(session, reporter)


def _warn_of_namesake(settings: BoardSettings, own_key: str, reporter: Reporter) -> None:
    if keys.stored_key(settings.hostname) not in (None, own_key):
        reporter.warn(
            f'This replaces the pairing with the radio called "{settings.hostname}". If that is another '
            "board, give this one a --name, and pair that one again with skywave flash --update."
        )
