"""How a show starts: its topic and secrets, or what it takes over from the episode before."""

import time
from collections.abc import Sequence

from skywave._lore.knowledge import with_other_names
from skywave._packs.material import load_material
from skywave._records.lore import Knowledge
from skywave._records.show import Event
from skywave._shows.setup import Occupant, Setup
from skywave._shows.transcript import Transcript
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.presets import Preset
from skywave._station.station import Station
from skywave._support.seeded import deal, salt_of
from skywave._world.cast import Cast
from skywave._writing.checks.rules import unfit_for_air
from skywave.errors import InputError

# What a topic speaks of where neither the lore nor a pack has anything of the kind.
WITHOUT_A_CAST = {"place": "the old mill", "person": "the mayor", "faction": "the town council"}
# Seats share only the DJ's limits, and the setup is stored with each episode and read at every look at it.
_PERSONA = (
    "character",
    "catchphrases",
    "asides",
    "life",
    "do",
    "dont",
    "speech",
    "reactions",
    "examples",
    "threads",
)


def new_setup(
    station: Station,
    dj: Dj,
    preset_id: str,
    preset: Preset,
    seats: dict[str, Occupant],
    seed: int,
    names: dict[str, str],
) -> Setup:
    dj = with_other_names(
        station, dj, [each for seat in preset.speakers for each in seat.knowledge.forbidden]
    )
    return Setup(
        preset_id=preset_id,
        preset=preset,
        seats=seats,
        dj=Dj(**{name: value for name, value in dj if name not in _PERSONA}),
        station=station.name_on_air(dj),
        world=station.settings.world,
        seed=seed,
        rounds=preset.rounds,
        created=time.time(),
        names=names,
    )


def cast_of(station: Station, dj: Dj, knowledge: Knowledge) -> Cast:
    return Cast(load_material(station, dj), knowledge.subjects(), dj, station.name_on_air(dj))


def names_from(cast: Cast, seed: int, number: int) -> dict[str, str]:
    """The lore's own, where it has any. `number` counts the preset's topics so far."""
    names = dict(WITHOUT_A_CAST)
    for role in names:
        if members := cast.from_lore[role] or cast.roles[role]:
            names[role] = members[deal(len(members), number, salt_of(seed, role))].name
    return names


def first_episode(setup: Setup, series_seed: int, number: int) -> tuple[Setup, list[Event]]:
    """The setup with a topic, where the owner gave none, and each seat's secret."""
    if not setup.topic:
        setup = setup.model_copy(update={"topic": _dealt(setup, setup.preset.topics, series_seed, number)})
    frame = f"{setup.topic} {setup.word(setup.preset.opening)} {setup.word(setup.preset.closing)}"
    for problem in unfit_for_air(frame, setup.dj, setup.real_year, frame):
        raise InputError(
            f"The topic, opening or closing of {setup.preset.title} "
            f"cannot go on {setup.dj.name}'s air ({problem.named}).",
            "Reword it, or choose another DJ.",
        )
    return setup, [
        Event(kind="secret", seat=seat.id, speaker=seat.name, text=text, audience=setup.circle(seat.id))
        for seat in setup.preset.speakers
        if (text := _dealt(setup, seat.secret, salt_of(series_seed, seat.id), number))
    ]


def next_episode(setup: Setup, before: Setup, transcript: Transcript) -> tuple[Setup, list[Event]]:
    """Carries over the topic, secrets, summaries, bible and dictionary, each for the audience that it had."""
    public = transcript.summary(None)
    last_words = [event.text for event in transcript.of("turn")[-1:]]
    recap = public.text if public else "".join(last_words) or before.recap
    summaries = [transcript.summary(seat_id) for seat_id in setup.seats]
    bible = {(event.data["name"], event.audience): event for event in transcript.of("bible")}
    carried = [
        *transcript.of("secret", "word"),
        *bible.values(),
        *(event.model_copy(update={"data": {}}) for event in summaries if event),
        *([Event(kind="summary", text=recap)] if recap else []),
    ]
    change = {"topic": before.topic, "names": before.names, "recap": recap}
    return setup.model_copy(update=change), [event.model_copy(update={"round": 0}) for event in carried]


def _dealt(setup: Setup, wordings: Sequence[str], salt: int, number: int) -> str:
    """The next in turn that the DJ may hear of."""
    worded = (setup.word(wordings[deal(len(wordings), number + n, salt)]) for n in range(2 * len(wordings)))
    return next(filter(Censor(setup.dj).allows, worded), "")
