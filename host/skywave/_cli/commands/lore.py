"""skywave lore"""

from pathlib import Path
from typing import Annotated

import typer

DjOption = Annotated[str | None, typer.Option("--dj", metavar="ID", help="Apply this DJ's knowledge.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Add to the station's lore, and look into it.", no_args_is_help=True)
    for command in (add, remove, recheck, search, stats):
        group.command()(command)
    app.add_typer(group, name="lore")


def add(paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")]) -> None:
    """Read MediaWiki exports, notes, vaults and lorebooks into the lore. Run it again to resume or update."""
    from skywave._cli.console import ConsoleReporter
    from skywave._lore.index.index import open_index
    from skywave._lore.ingest import add_paths
    from skywave._lore.readers.sources import is_note
    from skywave._station.station import load_station

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    with open_index(station, reporter) as index:
        counts = add_paths(index, paths)
        index.snapshot()
    print(counts)
    counts.raise_errors()
    if counts.removed:
        from skywave._cli.rechecking import offer_rewrites

        offer_rewrites(station, station.djs, reporter)
    if counts.pages and not all(is_note(path.name) for path in paths):
        print("Next, see how the pages were dated, and which mappings would help: skywave lore stats")


def remove(
    targets: Annotated[
        list[str], typer.Argument(metavar="WHAT...", help="Files or folders that were added, or page titles.")
    ],
) -> None:
    """Take pages out of the lore. The files themselves are left alone."""
    from skywave._broadcast.changes.recheck import remember_the_lore
    from skywave._cli.console import ConsoleReporter
    from skywave._cli.rechecking import offer_rewrites
    from skywave._lore.index.index import open_index
    from skywave._lore.ingest import follow_lore_folder, remove_pages
    from skywave._station.station import load_station

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    remember_the_lore(station, reporter)
    with open_index(station, reporter) as index:
        follow_lore_folder(index)
        print(f"Pages: {remove_pages(index, targets):,} removed.", flush=True)
        index.snapshot()
    offer_rewrites(station, station.djs, reporter)


def recheck(
    dj: Annotated[str | None, typer.Option(metavar="ID", help="Default: every DJ.")] = None,
    rewrite: Annotated[bool, typer.Option("--rewrite", help="Rewrite them without asking.")] = False,
    aired: Annotated[
        bool, typer.Option("--aired", help="Past hours too, which the radio may rerun.")
    ] = False,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="A litellm name, or house. Default: the last run's.")
    ] = None,
    api_base: Annotated[str | None, typer.Option(metavar="URL", help="The model's server.")] = None,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="The most to spend on each DJ.")] = None,
) -> None:
    """List the coming scripts that mention what is now forbidden or removed, and rewrite only those."""
    from skywave._broadcast.changes.recheck import find_outdated, in_short
    from skywave._broadcast.run.request import Request
    from skywave._cli import rechecking
    from skywave._cli.console import ConsoleReporter
    from skywave._station.station import load_station

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    request, is_clear = Request(model=model, api_base=api_base, budget=budget), True
    for each in station.djs if dj is None else [station.dj(dj)]:
        if found := find_outdated(station, each, reporter, aired_too=aired):
            is_clear = False
            print(
                *(rechecking.as_line(station, one) for one in found),
                f"{in_short(found)}.",
                sep="\n",
                flush=True,
            )
            if rewrite:
                rechecking.rewrite(station, found, request, reporter)
            else:
                rechecking.offer(station, found, request, reporter, " --aired" * aired)
    if is_clear:
        print(f"No {'' if aired else 'coming '}script mentions anything that is forbidden or was removed.")


def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A question or a few words.")],
    dj: DjOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many passages to show.")] = 5,
    as_json: JsonOption = False,
) -> None:
    """Show the passages nearest in meaning to a query."""
    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._lore.knowledge import open_knowledge
    from skywave._station.station import load_station
    from skywave.errors import InputError

    if not query.strip():
        raise InputError(
            "The query is empty.", 'Give a few words, such as: skywave lore search "the old well"'
        )
    station = load_station(Path.cwd())
    reporter = ConsoleReporter()
    knowledge = open_knowledge(station, None if dj is None else station.dj(dj), reporter)
    (passages,) = knowledge.search([query], limit)
    if not passages and dj:
        reporter.note(f"This DJ knows no lore. See why with: skywave lore stats --dj {dj}")
    elif not passages:
        reporter.note("There is no lore to search. Add some with: skywave lore add PATH")
    for passage in passages:
        if as_json:
            print_json_line(passage.model_dump())
        else:
            year = passage.year is not None and station.calendar.year_in_words(passage.year)
            details = (passage.kind, year, passage.region, passage.hearsay and "hearsay")
            print(f"{passage.title} ({', '.join(str(each) for each in details if each)})\n  {passage.text}\n")


def stats(dj: DjOption = None, as_json: JsonOption = False) -> None:
    """Show what the lore holds, what a DJ may know and why, and mappings to add to station.toml."""
    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._lore.index.index import open_index
    from skywave._lore.ingest import follow_lore_folder
    from skywave._lore.proposals import MappingAdvice
    from skywave._lore.stats import describe, gather_stats
    from skywave._station.station import load_station

    station = load_station(Path.cwd())
    chosen = None if dj is None else station.dj(dj)
    reporter = ConsoleReporter()
    with open_index(station, reporter) as index:
        follow_lore_folder(index)
        figures, advice = gather_stats(index, chosen), MappingAdvice(index)
    proposals = [*advice.calendar_advice.proposals(), *(each.toml for each in advice.proposals())]
    for message in advice.unmatched():
        reporter.warn(message)
    if as_json:
        print_json_line({**figures.model_dump(), "proposals": proposals})
        return
    print("\n".join(describe(figures, station.calendar)))
    if proposals:
        print("\nProposed mappings. Check each one, and paste those you want at the end of station.toml:\n")
        print("\n\n".join(proposals))
