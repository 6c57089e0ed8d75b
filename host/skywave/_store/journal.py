"""The station's SQLite journal: reads from any thread, and one writer that commits in order."""

import asyncio
import queue
import sqlite3
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from skywave._station.station import Station
from skywave._store.schema import migrate
from skywave._support.progress import SILENT, Reporter
from skywave.errors import SkywaveError

JOURNAL_FILE = "journal.sqlite"
BUSY_SECONDS = 30

Statement = tuple[str, Sequence[object]]
Row = TypeVar("Row", bound=BaseModel)


class JournalClosed(SkywaveError):
    """A write came after the journal was closed."""


class Commit(Future[None]):
    """A queued write. `await` it, or call `result()`, to know that it is on disk."""

    def __await__(self) -> Any:
        return asyncio.wrap_future(self).__await__()


class Journal:
    def __init__(self, path: Path, reporter: Reporter = SILENT) -> None:
        """`reporter` hears of damaged rows."""
        self.path = path
        self._reporter = reporter
        self._reported: set[str] = set()
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            # Two processes that turn a new file to WAL at once fail without waiting.
            with FileLock(path.with_suffix(".lock")):
                self._writing = self._connect()
                migrate(self._writing, path)
            self._reading = self._connect()
        except sqlite3.Error as error:
            raise self._explain(error) from error
        self._queue: queue.SimpleQueue[tuple[Sequence[Statement], Commit] | None] = queue.SimpleQueue()
        self._read_lock = threading.Lock()
        self._close_lock = threading.Lock()
        self._closed = False
        self._failure: SkywaveError | None = None
        self._writer = threading.Thread(target=self._write_until_closed, name="journal", daemon=True)
        self._writer.start()

    @classmethod
    def of(cls, station: Station, reporter: Reporter = SILENT) -> Self:
        return cls(station.data_folder / JOURNAL_FILE, reporter)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self.close()
        if self._failure and error_type is None:
            raise self._failure

    def read(self, sql: str, *parameters: object) -> list[Any]:
        try:
            with self._read_lock:
                return self._reading.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def version(self) -> int:
        """Differs after each commit, whichever process made it."""
        return int(self.read("PRAGMA data_version")[0][0])

    def parse(self, kind: type[Row], text: str | None, what: str, fix: str = "") -> Row | None:
        """A damaged row is reported once and reads as missing, so that it stops nothing else."""
        try:
            return None if text is None else kind.model_validate_json(text)
        except ValidationError:
            if what not in self._reported:
                self._reported.add(what)
                self._reporter.warn(f"In {self.path}, {what} is damaged, and is left out. {fix}".strip())
            return None

    def write(self, *statements: Statement) -> Commit:
        """Queues statements that commit together, after everything queued before them."""
        commit = Commit()
        commit.set_running_or_notify_cancel()  # A waiter that is cancelled must not take the write with it.
        with self._close_lock:
            if self._closed:
                raise JournalClosed(f"{self.path} is closed.", "Open it again to write to it.")
            if self._failure:
                raise self._failure
            self._queue.put((statements, commit))
        return commit

    def back_up(self, path: Path) -> None:
        try:
            with self._read_lock, closing(sqlite3.connect(path)) as copy:
                self._reading.backup(copy)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def close(self) -> None:
        """Commits all that is queued first."""
        with self._close_lock:
            self._closed = True
            self._queue.put(None)
        self._writer.join()
        self._reading.close()
        self._writing.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        connection.text_factory = lambda data: data.decode(errors="replace")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    def _write_until_closed(self) -> None:
        while True:
            batch = [self._queue.get()]
            while not self._queue.empty():
                batch.append(self._queue.get())
            self._commit([entry for entry in batch if entry])
            if None in batch:
                return

    def _commit(self, batch: list[tuple[Sequence[Statement], Commit]]) -> None:
        # Nothing is written after a failure, so the journal never has a hole in the middle.
        if batch and not self._failure:
            try:
                with self._writing:
                    self._writing.execute("BEGIN IMMEDIATE")
                    for statements, _ in batch:
                        for sql, parameters in statements:
                            self._writing.execute(sql, parameters)
            except (sqlite3.Error, ValueError, OverflowError) as error:
                self._failure = self._explain(error)
        for _, commit in batch:
            if self._failure:
                commit.set_exception(self._failure)
            else:
                commit.set_result(None)

    def _explain(self, error: Exception) -> SkywaveError:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            return SkywaveError(
                f"Cannot write to {self.path}: the disk is full or failing.",
                "Free some space; nothing is lost.",
            )
        if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return SkywaveError(
                f"{self.path} is damaged ({error}).",
                "Restore it from a backup, or move it away: the card then keeps the hours that it has, "
                "and the stories go on after them, from the newest checkpoint.",
            )
        return SkywaveError(
            f"Cannot use {self.path}: {error}.", "Check the folder's permissions and free space."
        )


def in_utc(moment: int) -> str:
    """As commands take it. The journal knows no time zone."""
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M}Z"
