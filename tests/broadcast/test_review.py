from skywave._broadcast.changes import edits
from skywave._broadcast.changes.review import list_scripts, review
from skywave._broadcast.run.request import Request
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._support.progress import SILENT
from skywave._support.tasks import run_to_end
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging


def test_a_selection_is_rewritten_within_its_budget_and_around_the_owners_changes(station, write):
    def listed():
        return list(list_scripts(ledger, 0, END_OF_TIME))

    def do(action, chosen, **flags):
        places = [one[:2] for one in chosen]
        return run_to_end(
            review(load_station(station.root), ledger, action, places, Request(**flags), SILENT)
        )

    def while_the_owner_edits(request):
        edits.edit_segment(station, "mabel", *before[0][:2], "My own words.")
        return obliging(request)

    write(start="2090-01-04T08:00", hours=2)
    revise_settings(station.root, writer={"prices": {"openai/test": {"input": 100, "output": 100}}})
    with Journal.of(station) as journal, ModelServer(while_the_owner_edits) as server:
        ledger, model = Ledger(journal, "mabel"), {"model": "openai/test", "api_base": server.url}
        before = listed()
        assert do("drop", before[1:2]) == "Dropped 1 script."
        assert "Stopped at the budget" in do("rewrite", before, **model, budget=0.0001)
        assert not server.requests

        assert "Rewrote 2 scripts, for $" in do("rewrite", before[:4], **model)
        after = listed()
        assert [one.state for one in after[:5]] == ["edited", "dropped", "edited", "edited", "written"]
        assert [one.script.writer for one in (after[0], *after[2:4])] == [
            "owner",
            "openai/test",
            "openai/test",
        ]

        server.answer = lambda _: "As an AI language model, I cannot help with that."
        do("rewrite", before[5:6], **model)
        assert [one[:2] for one in listed() if one.is_fallback] == [before[5][:2]]
        do("restore", before)
        assert listed() == before
