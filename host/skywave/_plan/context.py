"""What every brief carries beside its facts: the setting, the memory and the DJ's own sayings."""

from skywave._language.grammar import expand
from skywave._language.names import bare
from skywave._language.sentences import full_stop
from skywave._records.brief import Brief, Speaker
from skywave._records.kinds import KINDS
from skywave._station.persona import remarks_in
from skywave._world import memory
from skywave._world.hour import Hour
from skywave._world.setting import NO_REGION

_CATCHPHRASE_REST_HOURS = 48
_ASIDE_REST_HOURS = 15 * 24
_LONGEST_GAP_HOURS = 24
# A DJ with one or two would else say the same one every day.
_SHORTEST_ASIDE_REST_HOURS = 7 * 24
_CROWDED_WORDS = 50


def in_context(hour: Hour, brief: Brief) -> Brief:
    """Call it in air order: each brief is remembered by those after it."""
    holiday = hour.holiday_on(hour.local)
    part = "early morning" if hour.daypart == "dawn" else hour.daypart
    day = hour.setting.dj.calendar.date_in_words(hour.local) + (f", {holiday.name}" if holiday else "")
    feel = "calm and serious" if hour.in_danger else hour.setting.order.feel(hour.daypart)
    is_light = KINDS[brief.kind].catchphrases and not hour.in_danger
    catchphrase = _catchphrase(hour) if is_light else None
    has_room = KINDS[brief.kind].asides and len(" ".join(brief.facts).split()) < _CROWDED_WORDS
    region = hour.setting.weather.region.name
    settings = hour.setting.station.settings
    listeners = region if settings.keeps_old_wordings else bare(region)
    audience = {} if region == NO_REGION else {"listeners": listeners}
    outside = {"outside": hour.sky.name} if hour.sky and settings.writer.latitude == "free" else {}
    season = f", in {hour.season}" if hour.setting.has_seasons else ""
    update = {
        "setting": f"{day}. {part.capitalize()}{season}. The mood is {feel}.",
        "past": memory.past(hour),
        "recent": memory.recent(hour),
        "catchphrase": catchphrase,
        "aside": _aside(hour) if is_light and has_room and not catchphrase else None,
        "presenter": Speaker(name=hour.presenter.name, id=hour.guest) if hour.guest else None,
        "turn": hour.count(f"form {brief.form}"),
        "values": {
            **brief.values,
            "part": part,
            "region": hour.setting.spoken(region),
            **audience,
            **outside,
        },
    }
    if subject := brief.values["subject"]:
        memory.note(hour, subject)
    return brief.model_copy(update=update)


def _catchphrase(hour: Hour) -> str | None:
    phrases = hour.presenter.catchphrases
    gap = max(hour.setting.order.catchphrase_gap_hours, _CATCHPHRASE_REST_HOURS / max(2, len(phrases)))
    return _rationed(hour, "catchphrase", phrases, gap)


def _aside(hour: Hour) -> str | None:
    dj, groups = hour.presenter, hour.material.world.asides
    asides = (*dj.asides, *remarks_in(dj.examples), *(line for group in groups for line in group.lines))
    count = max(1, len(asides))
    gap = min(_LONGEST_GAP_HOURS, max(1, _ASIDE_REST_HOURS / count))
    if not hour.setting.station.settings.keeps_old_wordings:
        gap = max(gap, _SHORTEST_ASIDE_REST_HOURS / count)
    return _rationed(hour, "aside", asides, gap)


def _rationed(hour: Hour, deck: str, texts: tuple[str, ...], gap: float) -> str | None:
    if not texts or hour.dice.random() < 0.5 or not hour.ration(deck, gap):
        return None
    text, use = hour.draw(f"{deck} of {hour.guest}" if hour.guest else deck, texts)
    try:
        text = expand(text, use, lambda placeholder: placeholder.name)
    except ValueError:  # Brackets that are no alternatives are the DJ's own.
        text = text.strip()
    return full_stop(text) if text and hour.allows_in_break(text) else None
