"""The weather bulletin."""

from typing import Literal

from skywave._language.words import plain_words
from skywave._packs.world_file import Condition, Sky
from skywave._records.brief import Brief
from skywave._segments.common import Sources, basics
from skywave._world.fact_writer import FactWriter, tell_line
from skywave._world.hour import Hour
from skywave._world.weather import Weather

_DAYLIGHT = range(8, 17)
_TWILIGHT = (5, 6, 7, 17, 18, 19, 20)
_NOTABLE_CHANGE_CELSIUS = 3


class WeatherBrief(Brief):
    kind: Literal["weather"]


def plan(hour: Hour, sources: Sources) -> WeatherBrief | None:
    if not (sky := hour.sky):
        return None
    setting, local = hour.setting, hour.local
    model, spell, day = setting.weather, hour.spell, local.toordinal()
    is_morning = local.hour < 12
    ahead = _forecast(hour, spell + 1)
    now = FactWriter(
        hour, sky=_sky(hour, sky, local.hour in _DAYLIGHT), temperature=setting.degrees(hour.celsius)
    )
    next_spell = FactWriter(
        hour,
        sky=_sky(hour, ahead, is_morning),
        when=FactWriter(hour).name_by("weather.afternoon" if is_morning else "weather.tomorrow"),
        temperature=setting.degrees(model.high(day) if is_morning else model.low(day + 1)),
    )
    texts = [
        now.say("weather.now").text,
        _admission(hour) or _remark(hour, sky),
        next_spell.say("weather.same" if ahead == sky else "weather.ahead").text,
        next_spell.say("weather.high" if is_morning else "weather.low").text,
        _extra(hour),
    ]
    region = setting.spoken(model.region.name)
    # The word that the facts use goes first, since that is the one a model is asked for.
    keywords = sky.keywords or tuple(plain_words(sky.name))
    said = [word for word in plain_words(texts[0]) if word in keywords][:1]
    return WeatherBrief(
        **basics(
            hour,
            "weather",
            f"Give the weather for {region}.",
            texts,
            subject="the weather",
            sky=sky.name,
            forecast=ahead.name,
        ),
        kind="weather",
        key_facts=(tuple(dict.fromkeys((*said, *keywords))),) if said else (),
    )


def _sky(hour: Hour, sky: Sky, by_day: bool) -> str:
    return FactWriter(hour).name_by(f"sky.{sky.name}{'_by_day' if by_day and sky.by_day else ''}")


def _sky_of(hour: Hour, weather: Weather, condition: Condition, spell: int) -> Sky:
    return weather.sky(hour.setting.material.world.skies, condition, spell)


def _forecast(hour: Hour, spell: int) -> Sky:
    weather = hour.setting.weather
    return _sky_of(hour, weather, weather.forecast(spell), spell)


def _actual(hour: Hour, weather: Weather) -> Sky:
    return _sky_of(hour, weather, weather.condition(hour.spell), hour.spell)


def _admission(hour: Hour) -> str:
    """A forecast that went out and was wrong is owned up to, once."""
    promised = _forecast(hour, hour.spell)
    was_forecast = hour.local.hour % 12 < hour.since("weather") <= hour.local.hour % 12 + 12
    hour.ration("weather", 0)
    if (
        promised == _actual(hour, hour.setting.weather)
        or not was_forecast
        or hour.start != hour.world.next_hour
    ):
        return ""
    return FactWriter(hour, sky=_sky(hour, promised, False)).say("weather.wrong").text


def _remark(hour: Hour, sky: Sky) -> str:
    if not sky.remarks:
        return ""
    is_dark = bool(sky.by_day) and hour.local.hour not in _DAYLIGHT
    if (
        is_dark and hour.local.hour in _TWILIGHT
    ):  # Whether the sun or the stars are out depends on the season.
        return scene.text if (scene := tell_line(hour, "scenes")) else ""
    topic = (
        "frost"
        if hour.setting.has_seasons and hour.celsius < -1 and not hour.is_wet and hour.dice.random() < 0.4
        else "calm"
        if is_dark
        else sky.name
    )
    return FactWriter(hour).say(f"remark.{topic}").text


def _extra(hour: Hour) -> str:
    setting, day = hour.setting, hour.local.toordinal()
    model = setting.weather
    if hour.local.hour >= 17 and hour.ration("outlook", 12):
        sky = _sky(hour, _forecast(hour, hour.spell + 2), True)
        return (
            FactWriter(hour, sky=sky, temperature=setting.degrees(model.high(day + 1)))
            .say("weather.outlook")
            .text
        )
    change = model.high(day) - model.high(day - 1)
    if (
        setting.has_seasons
        and hour.local.hour < 12
        and abs(change) >= _NOTABLE_CHANGE_CELSIUS
        and hour.ration("trend", 12)
    ):
        return FactWriter(hour).say("weather.warmer" if change > 0 else "weather.colder").text
    if setting.weather_elsewhere and hour.ration("elsewhere", 20):
        other, _ = hour.draw("elsewhere", setting.weather_elsewhere)
        sky = _sky(hour, _actual(hour, other), False)
        return (
            FactWriter(hour, sky=sky, elsewhere=setting.spoken(other.region.name))
            .say("weather.elsewhere")
            .text
        )
    return ""
