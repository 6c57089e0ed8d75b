"""Writes many segments at once, journals each draft as it arrives, and accepts scripts in air order."""

import asyncio
from collections.abc import Callable, Sequence

from skywave._broadcast.run.episodes import Episodes
from skywave._broadcast.run.summary import Tally
from skywave._records.brief import Brief
from skywave._records.reply import Reply
from skywave._records.script import Script
from skywave._segments.show import ShowBrief
from skywave._store.ledger import Ledger
from skywave._support.lanes import Lanes
from skywave._writing.checks.history import History
from skywave._writing.models.client import ModelClient
from skywave._writing.writer import WaitForEarlier, Writer


class Scripting:
    def __init__(
        self,
        ledger: Ledger,
        writer: Writer,
        history: History,
        tally: Tally,
        *,
        client: ModelClient | None,
        episodes: Episodes,
        lanes: Lanes,
        house_kinds: Sequence[str],
        seed: int,
        on_accept: Callable[[], None],
    ) -> None:
        self._ledger = ledger
        self._writer = writer
        self._history = history
        self._tally = tally
        self._client = client
        self._episodes = episodes
        self._lanes = lanes
        self._house_kinds = house_kinds
        self._seed = seed
        self._on_accept = on_accept

    async def settle(self, brief: Brief, script: Script | None, before: asyncio.Task[None] | None) -> None:
        """Ends when this segment and, through `before`, every earlier one is accepted."""

        async def earlier_done() -> None:
            if before:
                await before

        if script is None:
            if isinstance(brief, ShowBrief):
                script = await self._episodes.script_for(brief)
                await earlier_done()
            elif self._client and brief.kind not in self._house_kinds:
                script = await self._by_model(self._client, brief, earlier_done)
            else:
                await earlier_done()
                script = self._writer.by_house(brief)
            # Not awaited: the drafts are safe, and the same script follows from them again.
            self._ledger.accept(brief, script)
            self._tally.count(script, self._writer.label(brief))
            self._on_accept()
        await earlier_done()
        self._history.add(script.text, brief)

    async def _by_model(self, client: ModelClient, brief: Brief, earlier_done: WaitForEarlier) -> Script:
        journalled = self._ledger.drafts(brief)

        async def draft(attempt: int, advice: Sequence[str]) -> Reply:
            if attempt <= len(journalled):
                return journalled[attempt - 1]
            # The lane is held until the draft is on disk, so a crash loses at most --jobs calls.
            async with self._lanes.take(brief.at):
                reply = await self._writer.ask(client, brief, advice, (self._seed, attempt))
                await self._ledger.add_draft(brief, attempt, reply)
            return reply

        return await self._writer.by_model(brief, draft, earlier_done)
