"""Weather that a free script states or foretells, and that the simulation did not."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from skywave._language.numbers import numbers_in
from skywave._language.words import any_of, plain_words
from skywave._packs.world_file import Sky
from skywave._records.brief import Brief
from skywave._writing.checks.free.phrases import Line, Phrases, line_of, lines_of
from skywave._writing.checks.free.sky_words import CALLED_OFF, COLD, DRY, ENDING, HOT, RAIN, WEATHER
from skywave._writing.checks.free.temperatures import degrees_in, has_other_degrees, left_out, misplaced
from skywave._writing.checks.problem import Problem

FORECAST = Problem("wrong forecast", "Give no weather but that in the notes and the setting.")
# These hold on either scale of degrees.
NO_FROST_ABOVE = 42
NO_HEAT_AT = (*range(22), *range(50, 68))

_WET = {"showers", "rain", "storm", "snow"}
_LATER = """
    expect*|forecast*|outlook|tomorrow|tonight|overnight|later|within_the_hour|due|on_the_way|on_its_way|
        follows;
    this afternoon|evening|weekend; all day|night|week; rest of the;
    by|before|after|around|until|come|at [the] morning|night*|dawn|dusk|dark|sunset|sundown|sunrise|sunup|
        evening|afternoon|noon|midday|midnight|mid|lunch*|supper*|teatime|monday|tuesday|wednesday|thursday|
        friday|saturday|sunday"""
_IS_LATER = Phrases(_LATER)
_SAYS_WHEN = Phrases(f"""{_LATER};
    today|this_morning|right_now|just_now|now_$|outside|out_there|up_there|out_$|currently|warning|in_for|
        as_i_speak|at_the_moment|my_window*|my_roof|the_roof|my_booth;
    look_at|listen_to|hear that|this; is|are|'s ~1 down|falling|hammering|drumming|lashing|settling;
    roll*|moving|moves|blow*|sweep* in; it's ~1 raining|snowing|pouring|sunny|foggy
""")
_OF_ANOTHER_TIME = Phrases("""
    ?|remember*|used_to|ago|yesterday|wish*|dream*|some_day|someday|when_i_was; <for|at once;
    last night|week|year|time|winter|summer|monday|tuesday|wednesday|thursday|friday|saturday|sunday;
    in|come [the] summer|winter|spring|july|august
""")
_NO_CLAIM = Phrases("""
    would !lay|bet|wager|say|reckon|expect|count_on; <be had;
    hope*|hoping|pray*|i_miss|we_miss|do_miss|if|unless|whether|when|whenever|was|were|could|beats|instead|
        always|usually|sometimes|ever|said|promised|told|rather|prefer|give_me|i'll_take|somewhere|inside|
        head|face;
    every !sign|indication|chance
""")
_SET_ASIDE = Phrases("no|not|never|nor|without|than|my|your|little; as ~3 .; <looks like")
# Of the sky that is going, in the same breath as the hour that it goes.
_GIVES_WAY = Phrases("""
    until|till|before|after|while|but|then|enjoy|gives_way|give_way|end|ends|stop*|ease*|easing|clear*|lift*|
        gone|over|done|goodbye|off|last*|turn*|instead|leave*
""")
_THIS_AFTERNOON, _TOMORROW = Phrases("this|all afternoon; all day"), Phrases("tomorrow")
_FURTHER_OFF = Phrases(
    "rest_of_the|all|next|this week|weekend; for days|a_week|the_next_#_days; day after tomorrow"
)
_FOR_NOW = Phrases("until|till|before|for_now|for_the_moment|this_morning|all_morning|keep|so_far|yet")
_GUESSING = Phrases(
    "maybe|perhaps|might|may|guess|bet|reckon*|knee|bones|who_knows|wonder*|save|saved|keep|catch|you"
)
_ONCE = Phrases("if|when|once|after|unless|hope*|wish*|think|thought|say|says|said")
_NOT_A_TRACE = Phrases("""
    not|without|nary a ~1 of mist|fog|haze|wind|cloud|dust|rain|drizzle|snow|frost; without a drop $
""")
_CLAUSES = re.compile(r"[;:—]|(?<!\d),|\b(?:but|because|though|so)\b")


class Forecasts:
    def __init__(self, skies: Sequence[Sky]) -> None:
        self._skies = skies

    def problems(self, text: str, brief: Brief, hour: int) -> Iterator[Problem]:
        """In a bulletin any plain mention counts. Elsewhere, only one that says when."""
        notes = " ".join(brief.facts)
        if brief.kind in ("weather", "time"):
            for degrees in left_out(text, notes):
                yield Problem(FORECAST.kind, "Give each temperature as the notes do.", f"{degrees} degrees")
            yield from (FORECAST._replace(words=clause) for clause in misplaced(text, notes))
        if not any(brief.values.get(key) for key in ("outside", "sky", "forecast")):
            return
        given = _Given(brief, self._skies, hour)
        if given.is_bulletin and given.due and given.leaves_out(given.due, text):
            name = given.due.name
            yield FORECAST._replace(advice=f"Give the whole forecast: {name} is due.", words=name)
        elif given.is_bulletin and given.leaves_out_the_rain(text):
            yield FORECAST._replace(advice="Give the whole forecast: rain is due.", words="rain")
        for line in lines_of(text):
            if given.is_bulletin and given.denies(line):
                yield FORECAST._replace(words=line.text)
            if (
                given.is_bulletin or "#" in line.keys or _SAYS_WHEN.found(line)
            ) and not _OF_ANOTHER_TIME.found(line):
                yield from (FORECAST._replace(words=clause) for clause in given.contradictions(line))


class _Given:
    """The weather in one brief."""

    def __init__(self, brief: Brief, skies: Sequence[Sky], hour: int) -> None:
        self._brief, self._skies = brief, skies
        self._is_morning = hour < 12
        """A bulletin then looks to the afternoon, and later to tomorrow."""
        self._notes = " ".join(brief.facts)
        self._told = " . ".join((*brief.facts, *brief.told_before, *brief.values.values()))
        self.is_bulletin = brief.kind == "weather"
        self.due = next((sky for sky in skies if sky.name == brief.values.get("forecast")), None)

    def leaves_out(self, sky: Sky, text: str) -> bool:
        known_by = {f"{word[:4]}*" for each in (sky.name, *sky.keywords) for word in plain_words(each)}
        said = line_of(text)
        is_put_otherwise = any(sky.like in each.likes and each.phrases.found(said) for each in WEATHER)
        return bool(
            known_by & line_of(self._notes).keys and not known_by & said.keys and not is_put_otherwise
        )

    def denies(self, line: Line) -> bool:
        """As "without a wisp of mist" does, where the notes have mist to come."""
        gone = self._is_gone.found(line)
        if gone and not (_FOR_NOW.found(line) or _ONCE.found(gone[0].before)):
            return True
        if not (lacks := _NOT_A_TRACE.found(line)) or not _IS_LATER.found(line) or _FOR_NOW.found(line):
            return False
        things = (found.words.split()[-1] for found in lacks)
        return any(
            RAIN.phrases.found(self._ahead) if each == "drop" else each in self._ahead.keys for each in things
        )

    def leaves_out_the_rain(self, text: str) -> bool:
        """An outlook's sky is known only by its words."""
        said = line_of(text)
        is_said = RAIN.phrases.found(said) or said.keys & {"wet", "showers"}
        return bool(RAIN.phrases.found(self._ahead)) and not is_said

    def contradictions(self, line: Line) -> Iterator[str]:
        degrees = degrees_in(self._notes)
        is_a_reading = "#" in line.keys and not set(degrees).isdisjoint(numbers_in(line.text))
        tells_degrees = self.is_bulletin or (self._brief.kind == "time" and bool(degrees))
        turns = (self._looks_too_far, self._calls_it_off, self._keeps_the_present)
        for clause in (line_of(each.strip()) for each in _CLAUSES.split(line.text)):
            if not clause.keys or _NO_CLAIM.found(clause):
                continue
            is_stated = self.is_bulletin or is_a_reading or bool(_SAYS_WHEN.found(clause))
            if (
                (is_stated and self._has_another_sky(clause))
                or (self.is_bulletin and any(each(clause, line) for each in turns))
                or ((tells_degrees or is_stated) and has_other_degrees(clause, self._told, tells_degrees))
            ):
                yield clause.text

    def _has_another_sky(self, clause: Line) -> bool:
        for likes, phrases in WEATHER:
            if (
                _asserts(phrases, clause)
                and not likes & self._conditions
                and not phrases.found(self._own_words)
            ):
                return True
        if any(_asserts(each, clause) and self._rules_out(each) for each in (COLD, HOT)):
            return True
        # A world's own skies, such as a rain of frogs, are known by their names.
        return any(
            " " in sky.name and sky.like not in self._conditions and sky.name not in self._told
            for sky in self._skies
            if sky.name.removesuffix("s") in clause.spaced
        )

    def _looks_too_far(self, clause: Line, line: Line) -> bool:
        spans = [*_FURTHER_OFF.found(clause), *(_TOMORROW.found(clause) if self._is_morning else ())]
        if not spans or _GUESSING.found(line) or any(span.is_in(self._told) for span in spans):
            return False
        return any(_asserts(each.phrases, clause) for each in WEATHER)

    def _calls_it_off(self, clause: Line, line: Line) -> bool:
        """Of rain or snow that is due."""
        if not self.due or self.due.like not in _WET or DRY.found(line_of(self._told)):
            return False
        is_dry = DRY.found(clause) and (_IS_LATER.found(clause) or "dry" in clause.keys)
        is_dry = is_dry and not _FOR_NOW.found(clause) and (self._is_morning or not _TOMORROW.found(clause))
        ends_today = self._is_morning and ENDING.found(line) and not _TOMORROW.found(line)
        return bool(is_dry or ends_today or CALLED_OFF.found(line))

    def _keeps_the_present(self, clause: Line, line: Line) -> bool:
        """It gives some other sky for the hours of the one that is due."""
        has_an_outlook = len(degrees_in(self._notes)) > 2
        its_hours = _THIS_AFTERNOON if self._is_morning else _TOMORROW
        if not self.due or has_an_outlook or not its_hours.found(clause):
            return False
        is_said = any(each.likes and _asserts(each.phrases, clause) for each in WEATHER)
        is_kept = any(self.due.like in each.likes and each.phrases.found(line) for each in WEATHER)
        return is_said and not is_kept and not _GIVES_WAY.found(line)

    def _rules_out(self, phrases: Phrases) -> bool:
        degrees, notes = degrees_in(self._notes), line_of(self._notes)
        if not degrees or notes.keys & {"minus", "below"} or phrases.found(notes):
            return False
        return min(degrees) > NO_FROST_ABOVE if phrases is COLD else max(degrees) in NO_HEAT_AT

    @cached_property
    def _is_gone(self) -> Phrases:
        skies = (sky for sky in self._skies if sky.name in self._brief.values.values())
        return _gone(tuple(word for sky in skies for word in _known_by(sky)))

    @cached_property
    def _ahead(self) -> Line:
        later = [each.text for each in lines_of(self._notes) if "#" in each.keys and _IS_LATER.found(each)]
        return line_of(" ".join([*later, *((self.due.name, *self.due.keywords) if self.due else ())]))

    @cached_property
    def _named(self) -> list[Sky]:
        return [sky for sky in self._skies if sky.name in self._told]

    @cached_property
    def _conditions(self) -> set[str]:
        # A bulletin may also give tomorrow's sky and a neighbour's, which are known only by their words.
        # The "storm" of a dust storm is not one of those.
        unnamed = (
            re.sub(any_of(sky.name for sky in self._named), "", self._told) if self._named else self._told
        )
        said = line_of(unnamed).keys if self.is_bulletin else frozenset()
        hinted = (sky for sky in self._skies if said.intersection(sky.keywords[:1]))
        return {sky.like for sky in (*self._named, *hinted)}

    @cached_property
    def _own_words(self) -> Line:
        return line_of(" . ".join([self._told, *(each for sky in self._named for each in sky.wordings)]))


def _known_by(sky: Sky) -> list[str]:
    """A fine sky has none, since nobody says that it has gone."""
    return [] if sky.like in ("clear", "fair") else [word for word in sky.keywords if word.isalpha()]


@lru_cache(maxsize=256)
def _gone(words: tuple[str, ...]) -> Phrases:
    """The ways to say that a sky is no more, whatever a world calls it."""
    sky = "|".join(words)
    ways = f"""{sky} ~1 has|have ~1 gone|cleared|lifted|stopped|ended|passed|vanished;
        no ~1 {sky} at_all|left|whatever|whatsoever|anywhere|in_sight"""
    return Phrases(ways if words else "")


def _asserts(phrases: Phrases, clause: Line) -> bool:
    return any(not _SET_ASIDE.found(each.before) for each in phrases.found(clause))
