"""What a run did."""

import statistics
from collections import Counter, deque
from dataclasses import dataclass, field
from datetime import datetime

from skywave._language.numbers import counted
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import BLOCK_BYTES, seconds_in
from skywave._records.script import HOUSE, Script
from skywave._store.ledger import Voiced
from skywave._support.progress import Reporter

FALLBACK_WINDOW = 50


@dataclass
class Summary:
    dj: str
    start: datetime
    end: datetime
    writers: Counter[str] = field(default_factory=Counter)
    """How many segments each writer wrote in this run."""
    retries: int = 0
    """Attempts after a script failed its checks."""
    failed_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    """US dollars; None if a model had no known price."""
    hours_voiced: int = 0
    audio_bytes: int = 0
    """What the range takes on a card."""
    songs: int = 0
    song_gap_hours: float | None = None
    """The median time before a song plays again, if any does."""
    stopped: str | None = None
    """Why the run ended early, if it did."""

    @property
    def segments(self) -> int:
        return self.writers.total()

    def __str__(self) -> str:
        writers = ", ".join(f"{count:,} by {writer}" for writer, count in self.writers.most_common())
        cost = "unknown (the model has no listed price)" if self.cost is None else f"${self.cost:.4f}"
        lines = [
            f"{self.dj}: {self.start:%Y-%m-%d %H:%M} to {self.end:%Y-%m-%d %H:%M %Z}",
            f"  Segments: {self.segments:,} ({writers})"
            if self.segments
            else "  Segments: none left to write",
            f"  Retries:  {self.retries:,} after checks, {self.failed_calls:,} failed calls",
            f"  Tokens:   {self.input_tokens:,} in, {self.output_tokens:,} out",
            f"  Cost:     {cost}",
        ]
        if self.audio_bytes:
            repeat = "none repeats"
            if gap := self.song_gap_hours:
                every = f"{gap:.1f} hours" if gap >= 2 else f"{gap * 60:.0f} minutes"
                repeat = f"a song repeats about every {every}"
            voiced = counted(self.hours_voiced, "hour")
            lines.append(f"  Size:     {self.audio_bytes / 1e6:,.0f} MB; {voiced} voiced now")
            lines.append(f"  Music:    {counted(self.songs, 'song')}; {repeat}")
        return "\n".join(lines)


def measure_audio(summary: Summary, hours: list[Voiced]) -> None:
    items = [(voiced.layout.hour, item) for voiced in hours for item in voiced.layout.items]
    summary.audio_bytes = sum((clip.blocks + 1) * BLOCK_BYTES for clip in {item.clip for _, item in items})
    last_played: dict[str, float] = {}
    gaps = []
    for hour, item in items:
        if item.kind == "song" and item.song:
            at = hour + seconds_in(item.start_block)
            if item.song in last_played:
                gaps.append(at - last_played[item.song])
            last_played[item.song] = at
    summary.songs = len(last_played)
    summary.song_gap_hours = statistics.median(gaps) / HOUR_SECONDS if gaps else None


class Tally:
    """Counts accepted scripts into a summary, and speaks up when the model is mostly being thrown away."""

    def __init__(self, summary: Summary, reporter: Reporter) -> None:
        self._summary = summary
        self._reporter = reporter
        self._recent: deque[Script] = deque(maxlen=FALLBACK_WINDOW)
        self._quiet_for = 0

    def count(self, script: Script, label: str) -> None:
        self._summary.writers[script.writer] += 1
        self._summary.retries += script.attempts - 1
        if script.writer == HOUSE and not script.rejections:
            return
        if script.writer == HOUSE:
            self._reporter.warn(f"{label}: the house writer stood in ({', '.join(_reasons(script))}).")
        self._recent.append(script)
        self._quiet_for -= 1
        fallen = [script for script in self._recent if script.writer == HOUSE]
        if len(fallen) > FALLBACK_WINDOW // 2 and self._quiet_for <= 0:
            self._quiet_for = FALLBACK_WINDOW
            commonest = statistics.mode(reason for script in fallen for reason in _reasons(script))
            self._reporter.warn(
                "THE MODEL IS MOSTLY UNUSED: "
                f"{len(fallen)} of the last {len(self._recent)} segments fell back to "
                f'the house writer. The commonest reason is "{commonest}". Try a larger model.'
            )


def _reasons(script: Script) -> list[str]:
    return list(
        dict.fromkeys(why.partition(":")[0] for attempt in script.rejections for why in attempt.reasons)
    )
