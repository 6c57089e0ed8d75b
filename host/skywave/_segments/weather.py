"""The weather bulletin."""

import re
from typing import Literal

from skywave._records.brief import Brief
from skywave._segments.common import Sources, basics
from skywave._world.fact_writer import FactWriter, tell_line
from skywave._world.hour import Hour
from skywave._world.weather import WET, Sky

SKY_WORDS: dict[Sky, tuple[str, ...]] = {
    "clear": ("clear", "sun", "sunshine", "sunny", "cloudless", "blue", "stars"),
    "fair": ("fair", "cloud", "clouds", "sunny", "sunshine", "sun", "dry"),
    "cloud": ("cloud", "clouds", "cloudy", "overcast", "grey", "gray"),
    "fog": ("fog", "foggy", "mist", "misty"),
    "wind": ("wind", "winds", "windy", "gusts", "breeze"),
    "showers": ("showers", "shower", "drizzle", "rain", "rainy"),
    "rain": ("rain", "rainy", "raining", "downpour", "wet"),
    "storm": ("thunder", "storm", "storms", "thunderstorm", "thunderstorms", "lightning"),
    "snow": ("snow", "snowy", "snowing", "snowfall", "flurries"),
    "heat": ("heat", "hot", "sun", "sunshine"),
}
_DAYLIGHT = range(8, 17)
_TWILIGHT = (5, 6, 7, 17, 18, 19, 20)
_NOTABLE_CHANGE_CELSIUS = 3


class WeatherBrief(Brief):
    kind: Literal["weather"]


def plan(hour: Hour, sources: Sources) -> WeatherBrief:
    setting, local = hour.setting, hour.local
    model, spell, day = setting.weather, hour.spell, local.toordinal()
    is_morning = local.hour < 12
    ahead = model.forecast(spell + 1)
    now = FactWriter(
        hour, sky=_sky(hour, hour.sky, local.hour in _DAYLIGHT), temperature=setting.degrees(hour.celsius)
    )
    next_spell = FactWriter(
        hour,
        sky=_sky(hour, ahead, is_morning),
        when=FactWriter(hour).name("{weather.afternoon}" if is_morning else "{weather.tomorrow}", 0),
        temperature=setting.degrees(model.high(day) if is_morning else model.low(day + 1)),
    )
    texts = [
        now.say("weather.now").text,
        _admission(hour) or _remark(hour),
        next_spell.say("weather.same" if ahead == hour.sky else "weather.ahead").text,
        next_spell.say("weather.high" if is_morning else "weather.low").text,
        _extra(hour),
    ]
    region = setting.spoken(model.region.name)
    # The word that the facts use goes first, since that is the one a model is asked for.
    said = [word for word in re.findall(r"\w+", texts[0].lower()) if word in SKY_WORDS[hour.sky]][:1]
    return WeatherBrief(
        **basics(
            hour,
            "weather",
            f"Give the weather for {region}.",
            texts,
            subject="the weather",
            sky=hour.sky,
            forecast=ahead,
        ),
        kind="weather",
        key_facts=(tuple(dict.fromkeys((*said, *SKY_WORDS[hour.sky]))),) if said else (),
    )


def _sky(hour: Hour, sky: Sky, by_day: bool) -> str:
    suffix = "_by_day" if by_day and sky in ("clear", "fair", "heat") else ""
    return FactWriter(hour).name(f"{{sky.{sky}{suffix}}}", 0)


def _admission(hour: Hour) -> str:
    """A forecast that went out and was wrong is owned up to, once."""
    promised = hour.setting.weather.forecast(hour.spell)
    was_forecast = hour.local.hour % 12 < hour.since("weather") <= hour.local.hour % 12 + 12
    hour.ration("weather", 0)
    if (
        promised == hour.setting.weather.sky(hour.spell)
        or not was_forecast
        or hour.start != hour.world.next_hour
    ):
        return ""
    return FactWriter(hour, sky=_sky(hour, promised, False)).say("weather.wrong").text


def _remark(hour: Hour) -> str:
    if not hour.setting.material.uses_builtin:
        return ""
    is_dark = hour.sky in ("clear", "fair", "heat") and hour.local.hour not in _DAYLIGHT
    if (
        is_dark and hour.local.hour in _TWILIGHT
    ):  # Whether the sun or the stars are out depends on the season.
        return scene.text if (scene := tell_line(hour, "scenes")) else ""
    topic = (
        "frost"
        if hour.celsius < -1 and hour.sky not in WET and hour.dice.random() < 0.4
        else "calm"
        if is_dark
        else hour.sky
    )
    return FactWriter(hour).say(f"remark.{topic}").text


def _extra(hour: Hour) -> str:
    setting, day = hour.setting, hour.local.toordinal()
    model = setting.weather
    if hour.local.hour >= 17 and hour.ration("outlook", 12):
        sky = _sky(hour, model.forecast(hour.spell + 2), True)
        return (
            FactWriter(hour, sky=sky, temperature=setting.degrees(model.high(day + 1)))
            .say("weather.outlook")
            .text
        )
    change = model.high(day) - model.high(day - 1)
    if hour.local.hour < 12 and abs(change) >= _NOTABLE_CHANGE_CELSIUS and hour.ration("trend", 12):
        return FactWriter(hour).say("weather.warmer" if change > 0 else "weather.colder").text
    if setting.weather_elsewhere and hour.ration("elsewhere", 20):
        other, _ = hour.draw("elsewhere", setting.weather_elsewhere)
        sky = _sky(hour, other.sky(hour.spell), False)
        return (
            FactWriter(hour, sky=sky, elsewhere=setting.spoken(other.region.name))
            .say("weather.elsewhere")
            .text
        )
    return ""
