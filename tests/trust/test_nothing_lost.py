"""Nothing paid for or typed is destroyed without a way back."""

import shutil
import signal
import time

import pytest

from _skyradio import card
from skywave._radio.sync.folder import FolderVolume
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from tests.support.mishaps import WEIGHTS, Walk, words_in
from tests.support.owner import DAY, HOUR, MORNING, iso


def texts(log):
    return [line["text"] for line in log]


def clips(owner):
    return set(owner.station.clip_folder.glob("*/*"))


def backups(owner):
    return sorted((owner.root / ".skywave").glob("journal.before-redo*.sqlite"))


def test_a_killed_redo_is_finished_by_the_same_command(owner):
    owner.generate(48, "--scripts-only")
    before = owner.log()
    redo = ("generate", "--redo-from", iso(MORNING + HOUR), "--seed", 5, "--scripts-only")
    run = owner.start(*redo)
    with Journal.of(owner.station) as journal:
        while run.process.is_alive() and not Ledger(journal, "host").unfinished_redo():
            time.sleep(0.002)
    run.process.kill()
    run.wait(-signal.SIGKILL)
    assert len(owner.log()) < len(before)
    assert "that redo was not finished" in owner(*redo).said
    assert len(owner.log()) == len(before) and texts(owner.log()) != texts(before)
    (backup,) = backups(owner)
    assert words_in(backup) == set(texts(before))


def test_every_backup_is_kept_and_the_manual_leads_back_to_one(owner):
    owner.generate(2)
    logs = [owner.log()]
    for seed in (1, 2, 3):
        owner("generate", "--redo-from", iso(MORNING), "--seed", seed)
        logs.append(owner.log())
    assert {frozenset(words_in(path)) for path in backups(owner)} == {
        frozenset(texts(log)) for log in logs[:3]
    }
    first = min(backups(owner), key=lambda path: path.stat().st_mtime_ns)
    (owner.root / ".skywave" / "journal.sqlite").rename(owner.root / "journal.sqlite")
    shutil.rmtree(owner.root / "checkpoints")
    shutil.copyfile(first, owner.root / ".skywave" / "journal.sqlite")
    owner.sync()
    assert owner.log() == logs[0]


def test_a_lost_journal_costs_no_audio_and_no_hour_on_the_card(owner):
    owner.now = MORNING
    owner("month", owner.card, "--ahead", 0.125)
    stored, on_card = clips(owner), owner.channels()[0].hours
    journal = owner.root / ".skywave" / "journal.sqlite"
    journal.write_bytes(b"rot" * 1000)
    assert "move it away" in owner("month", owner.card, status=1).said
    journal.unlink()
    said = owner("month", owner.card, "--ahead", 0.16, status=1).said
    assert "a journal that is gone" in said and "stocked until Wed 2090-01-04 12:00" in said
    assert clips(owner) > stored and owner.channels()[0].hours.items() >= on_card.items()
    owner.follow(said)
    owner("month", owner.card, "--ahead", 0.16)


def test_a_card_keeps_the_hours_that_a_new_journal_knows_nothing_of(owner):
    owner.generate(2)
    owner.sync()
    (owner.root / ".skywave" / "journal.sqlite").unlink()
    shutil.rmtree(owner.root / "checkpoints")
    owner.generate(1)
    assert "stocked until Wed 2090-01-04 10:00" in owner.sync().said


@pytest.mark.parametrize("order", [[], ["host"], ["sam"]])
def test_a_renamed_file_is_noticed_and_the_broadcast_can_follow_it(owner, order):
    owner.generate(2)
    owner.sync()
    before, stored = owner.log(), clips(owner)
    (owner.root / "djs" / "host.toml").rename(owner.root / "djs" / "Sam.toml")
    owner.set(djs=order)
    assert "skywave dj rename host sam" in owner("log", status=(0, 2)).stderr
    owner.follow(owner("month", owner.card, status=(1, 2)).said)
    assert clips(owner) == stored
    assert owner.log() == [{**line, "dj": "sam"} for line in before]
    assert "Sent 0 clips" in owner.sync().said
    assert [card.text(strand.id) for strand in owner.channels()] == ["sam"]
    assert "Warning" not in owner("generate", "--hours", 1, "--scripts-only").said
    assert len(owner.log()) == 12


def test_rename_moves_all_that_names_the_dj_and_loses_no_broadcast(owner):
    owner.set(shows=[{"preset": "debate", "at": "20:00", "djs": ["Host"]}])
    (owner.root / "jingles" / "host").mkdir(parents=True)
    shutil.copyfile(owner.root / "djs" / "host.toml", owner.root / "djs" / "ann.toml")
    for dj in ("host", "ann"):
        owner.generate(1, "--scripts-only", "--dj", dj)
    for old, new, why in [
        ("host", "ann", "already"),
        ("hots", "sam", '"host"'),
        ("host", "../..", "will not do"),
    ]:
        assert why in owner("dj", "rename", old, new, status=2).said
    owner("dj", "rename", "host", "Sam")
    settings = owner.station.settings
    assert (settings.djs, settings.shows[0].djs) == (("sam",), ("sam",))
    assert "# The order of the channels" in (owner.root / "station.toml").read_text()
    assert (owner.root / "jingles" / "sam").is_dir()
    assert {path.name.split("_")[1] for path in (owner.root / "checkpoints").iterdir()} == {"ann", "sam"}
    (owner.root / "djs" / "ann.toml").unlink()
    assert "one would be lost" in owner("dj", "rename", "ann", "sam", status=2).said


def test_only_audio_that_is_known_to_be_past_is_pruned(owner):
    owner.now = MORNING
    month = ("month", "--ahead", 0.04)
    owner(*month)
    first, her_file = clips(owner), owner.root / "djs" / "ann.toml"
    shutil.copyfile(owner.root / "djs" / "host.toml", her_file)
    owner.generate(1, "--dj", "ann", start=MORNING + 20 * DAY)
    her_file.unlink()
    hers = clips(owner) - first
    owner.now += 9 * DAY
    assert "dj rename ann" in owner(*month).said
    assert hers < clips(owner) and first - clips(owner)


def test_an_export_leaves_other_files_alone(owner):
    owner.generate(1)
    (owner.root / "morning.txt").write_text("Eggs, milk")
    for minutes in (0.1, 0.2):
        assert "morning.transcript.txt" in owner("export", "--out", "morning.mp3", "--minutes", minutes).said
    transcript = owner.root / "morning.transcript.txt"
    assert owner.log()[0]["text"] in transcript.read_text(encoding="utf-8")
    transcript.write_text(transcript.read_text(encoding="utf-8") + "\nMy notes\n", encoding="utf-8")
    assert "morning.transcript-2.txt" in owner("export", "--out", "morning.mp3", "--minutes", 0.1).said
    assert (owner.root / "morning.txt").read_text() == "Eggs, milk"


def test_a_card_takes_one_sync_at_a_time(owner, tmp_path):
    owner.generate(1)
    owner.card.mkdir()
    (tmp_path / "link").symlink_to(owner.card)
    with FolderVolume(tmp_path / "link").lock():
        assert "Another sync is writing" in owner.start("sync", owner.card).wait(1).stderr
    assert not list(owner.card.iterdir())
    owner.sync()


def test_a_renamed_copy_is_another_station_but_a_renamed_or_moved_one_is_not(owner, tmp_path):
    def stations():
        return sorted(card.text(strand.station_name) for strand in owner.channels())

    owner.generate(1)
    owner.sync()
    copy = shutil.copytree(owner.root, tmp_path / "copy")
    owner.set(copy, name="Radio Two")
    assert "Keeping another station's channels" in owner.sync(root=copy).said
    owner.set(name="Radio Uno")
    owner.sync()
    assert stations() == ["Radio Two", "Radio Uno"]
    owner.sync("--yes", root=copy)
    assert stations() == ["Radio Two"]
    assert "up to date" in owner.sync(root=copy.rename(tmp_path / "moved")).said


def test_a_walk_through_every_command_and_mistake(owner):
    walk = Walk(owner, seed=0)
    walk.take(sum(WEIGHTS.values()))
    assert walk.done.keys() >= WEIGHTS.keys()
