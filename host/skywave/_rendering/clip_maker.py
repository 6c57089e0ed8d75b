"""Getting each clip that an hour needs: from the cache, or else from the workers, once."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from pathlib import Path
from typing import Any

from skywave._audio.cache import ClipCache, key_of
from skywave._audio.mixing import Opening, store_file, store_speech
from skywave._music.tunes.catalogue import Tune
from skywave._music.tunes.clips import place_tune, placed_tune
from skywave._records.programme import Clip
from skywave._records.script import Line
from skywave._rendering.speech import Speech
from skywave._station.station import Station
from skywave._support.files import stamp
from skywave._support.tasks import cancel_all
from skywave._support.workers import Workers, worker_count


class ClipMaker:
    def __init__(self, station: Station, speech: Speech) -> None:
        self._folder = station.clip_folder
        self._cache = ClipCache.of(station)
        self._speech = speech
        self._workers = Workers()
        self._under_way: dict[str, asyncio.Task[Clip]] = {}
        # Fetched speech waits in memory for a worker, so only so much is fetched ahead.
        self._room = asyncio.Semaphore(2 * worker_count() + station.settings.sound.speech.jobs)
        self.speech_rendered = 0

    async def close(self) -> None:
        try:
            if self._speech.is_worth_finishing:
                await asyncio.gather(*self._under_way.values(), return_exceptions=True)
            await cancel_all(self._under_way.values())
        finally:
            self._workers.close()

    async def speech(self, lines: Sequence[Line], opening: Opening | None) -> Clip:
        bed = opening and opening.key
        key = key_of(self._speech.key(lines), bed)

        async def render() -> Clip:
            async with self._room:
                utterances = await self._speech.utterances(lines)
                key_as_voiced = key_of(self._speech.present_key(lines), bed)
                clip = await self._workers.run(store_speech, self._folder, utterances, opening)
            self.speech_rendered += 1
            return self._cache.remember(key_as_voiced, clip)

        cached = self._cache.find(key) or self._cache.find(key_of(self._speech.present_key(lines), bed))
        return cached or await self._once(key, render)

    async def recording(self, path: Path) -> Clip:
        key = key_of(path.parent.name, stamp(path))

        async def render() -> Clip:
            return self._cache.remember(key, await self._workers.run(store_file, self._folder, path))

        return self._cache.find(key) or await self._once(key, render)

    async def tune(self, tune: Tune) -> Clip:
        return placed_tune(tune, self._folder) or await self._once(
            tune.id, lambda: self._workers.run(place_tune, tune, self._folder)
        )

    async def _once(self, key: str, render: Callable[[], Coroutine[Any, Any, Clip]]) -> Clip:
        def forget(task: asyncio.Task[Clip]) -> None:
            del self._under_way[key]
            if not task.cancelled():
                task.exception()  # Everyone who waited for it may have left.

        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(render())
            self._under_way[key].add_done_callback(forget)
        # Others may be waiting for the same clip, so one caller's cancellation does not stop it.
        return await asyncio.shield(self._under_way[key])
