"""What the room writes: for each table, what a model is asked for, how much, and the entry that it makes."""

import calendar
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from skywave._language.sentences import mid_sentence
from skywave._language.words import plain_words, takes_an
from skywave._packs.world_file import CallSubject, Condition
from skywave._records.brief import Timeline
from skywave._records.kinds import Kind
from skywave._records.lore import LoreKind
from skywave._support.seeded import salt_of

Item = dict[str, Any]
"""One thing that a model wrote: a text, or a list of texts, for each part."""

_TOKENS_PER_WORD = 1.4
_COMMON_YEAR = 2001


@dataclass(frozen=True)
class Part:
    what: str
    words: tuple[int, int]
    """The length that is asked for. The checks allow a good deal either way."""
    many: int = 0
    """It is a list of this many."""
    is_phrase: bool = False
    """It is said inside a sentence."""
    is_new_name: bool = False
    one_of: tuple[str, ...] = ()
    is_optional: bool = False


@dataclass(frozen=True, kw_only=True)
class Table:
    name: str
    """Its name in world/, or for plots their timeline."""
    noun: str
    task: str
    parts: Mapping[str, Part]
    entry: Callable[[Item], dict[str, Any]]
    per_call: int
    per_day: float
    """What a day uses, at four segments an hour. For a table that does not run out, how fast it is built."""
    most: int | None = None
    """How many are enough, for a table that does not run out."""
    comes_first: bool = False
    """The other tables' prompts quote it."""
    kinds: tuple[LoreKind, ...] = ()
    """The pages that it is best written from."""
    queries: tuple[str, ...] = ()
    """They take turns to find its pages, where no kind does."""
    angles: tuple[str, ...] = ()
    occasions: tuple[str, ...] = ()
    timeline: Timeline | None = None
    is_the_djs: bool = False
    """It is in the first person, and for this DJ alone."""
    airs_as: Kind | None = None
    """It is of no use to a station that gives this kind no share."""

    @property
    def key(self) -> str:
        return "plots" if self.timeline else self.name

    def query(self, number: int) -> str:
        return self.queries[number % len(self.queries)] if self.queries else ""

    @property
    def usual_tokens(self) -> int:
        words = sum((sum(part.words) / 2 + 3) * (part.many or 1) for part in self.parts.values())
        return round(self.per_call * words * _TOKENS_PER_WORD)


def _line(item: Item) -> dict[str, Any]:
    return {"lines": [item["text"]]}


def _sky(item: Item) -> dict[str, Any]:
    wordings = [wording[:1].lower() + wording[1:] for wording in item["wordings"]]
    name = item["name"].lower()
    # A script about the weather must keep a keyword, so each wording needs one.
    marks = {word for word in plain_words(name) if len(word) > 2}
    kept = [wording for wording in wordings if marks.intersection(plain_words(wording))]
    return {
        "name": name,
        "like": item["like"],
        "wordings": kept or [name],
        "keywords": sorted(marks) or [name],
        "remarks": item["remarks"],
    }


def _holiday(item: Item) -> dict[str, Any]:
    """A model would put them all on the first of a month, so the name decides a missing date."""
    month = salt_of(item["name"]) % 12 + 1
    day = salt_of("day", item["name"]) % calendar.monthrange(_COMMON_YEAR, month)[1] + 1
    if given := re.fullmatch(r"(\d\d?)-(\d\d?)", item.get("date", "")):
        month, day = int(given[1]), int(given[2])
    return {"name": _as_said(item["name"]), "month": month, "day": day, "lines": item["lines"]}


def _townsperson(item: Item) -> dict[str, Any]:
    job = item["job"]
    has_article = re.match("(?i)(?:an?|the) ", job)
    return {**item, "job": job if has_article else f"{'an' if takes_an(job) else 'a'} {job}"}


def _as_said(name: str) -> str:
    return re.sub("^The ", "the ", name)


def _plots(timeline: Timeline, span: str, acts: int, per_day: float, most: int | None = None) -> Table:
    numbers = range(1, acts + 1)
    parts = {"title": Part("a noun phrase in lower case but for names", (3, 8), is_phrase=True)}
    for number in numbers:
        what = "the trouble begins" if number == 1 else "it gets worse, or turns out to be something else"
        parts[f"act{number}"] = Part(what, (30, 55))
        parts[f"recap{number}"] = Part("the story so far, in one sentence", (10, 25), is_optional=True)
    parts["ending"] = Part("how it ends", (30, 55))
    parts["other_ending"] = Part("a truly different way for it to end", (30, 55), is_optional=True)
    parts["later"] = Part("a news item some days on, true after either ending", (18, 40), is_optional=True)

    def entry(item: Item) -> dict[str, Any]:
        def optional(key: str, part: str, as_list: bool = False) -> dict[str, Any]:
            return {key: [item[part]] if as_list else item[part]} if part in item else {}

        slug = "-".join(plain_words(item["title"]))[:50]
        return {
            "id": f"{slug}-{salt_of(item['act1']):08x}",
            "timeline": timeline,
            "title": item["title"],
            "acts": [{"text": item[f"act{n}"], **optional("recap", f"recap{n}")} for n in numbers],
            "endings": [
                {"text": item[part], **optional("later", "later", as_list=True)}
                for part in ("ending", "other_ending")
                if part in item
            ],
        }

    return Table(
        name=timeline,
        timeline=timeline,
        noun=f"{timeline} plots",
        task=f"Each is a story that the station follows over {span}, one act to a bulletin, so each act "
        "names who and what it is about. Somebody stands to lose something that matters. The local "
        "people carry it, and they or the unnamed pay its costs.",
        parts=parts,
        entry=entry,
        per_call=2 if timeline == "daily" else 1,
        per_day=per_day,
        most=most,
        angles=_TROUBLES,
    )


_TROUBLES = (
    "a threat", "a shortage", "a feud", "a find", "a journey", "a theft", "a sickness", "a bargain",
    "someone missing", "a stranger", "a breakdown", "a rescue", "a debt", "a contest", "a fraud",
    "a homecoming", "a hard choice",
)  # fmt: skip
_DOINGS = (
    *_TROUBLES, "prices", "a repair", "good luck", "a ruling", "work", "food", "children", "something funny",
    "a kindness", "a custom",
)  # fmt: skip

_ALL = (
    Table(
        name="money",
        noun="name for money",
        task="Give what ordinary people here pay in, as this world calls it. If you cannot tell, give none.",
        parts={"money": Part('a plural or mass noun that fits "paid in ..."', (1, 3), is_phrase=True)},
        entry=lambda item: {"money": [item["money"]]},
        per_call=1,
        per_day=1,
        most=1,
        comes_first=True,
        queries=("money, currency and coins",),
    ),
    Table(
        name="glossary",
        noun="everyday words",
        task="Take words from the pages that people here use daily and a newcomer would not know: food, "
        "drink, gear, beasts, trades, slang. Take no names of people, places or groups, and make none up. "
        "If there are too few, give fewer.",
        parts={
            "word": Part("spelled as in the pages", (1, 3), is_phrase=True),
            "meaning": Part('a noun phrase that fits "it means ..."', (5, 18), is_phrase=True),
        },
        entry=lambda item: {"word": item["word"], "meaning": mid_sentence(item["meaning"])},
        per_call=6,
        per_day=1.7,
        most=60,
        comes_first=True,
        queries=(
            *("slang, terms and sayings", "food and drink", "animals and creatures", "tools and machines"),
            *("medicine and drugs", "trades, ranks and titles", "weapons and armour", "travel and vehicles"),
        ),
    ),
    Table(
        name="townspeople",
        noun="minor characters",
        task="Invent ordinary residents who will come up on air again and again. Each has a new name that "
        "suits this world and is easy to say. Nobody from the pages, and no kin of theirs.",
        parts={
            "name": Part("a new name", (1, 3), is_phrase=True, is_new_name=True),
            "job": Part('a phrase that starts with "a", "an" or "the"', (2, 8), is_phrase=True),
        },
        entry=_townsperson,
        per_call=6,
        per_day=1.7,
        most=48,
        comes_first=True,
        kinds=("place",),
    ),
    Table(
        name="news",
        noun="news items",
        task="Each reports one small new thing that has just happened, and stands alone.",
        parts={"text": Part("the report, in the third person", (30, 55))},
        entry=_line,
        per_call=8,
        per_day=12,
        angles=_DOINGS,
    ),
    _plots("daily", "one day", 2, 1.4),
    Table(
        name="rumours",
        noun="rumours",
        task="Each part airs hours after the last, so it names who and what it is about. A rumour may go "
        "either way, so write both outcomes, and let neither change anything in the pages.",
        parts={
            "topic": Part("a noun phrase in lower case but for names", (3, 8), is_phrase=True),
            "start": Part("what is being whispered", (25, 45)),
            "spread": Part("how the tale grows", (20, 40)),
            "confirmed": Part("it proves true", (20, 40)),
            "debunked": Part("it proves false, and what lay behind it", (20, 40)),
        },
        entry=lambda item: item,
        per_call=3,
        per_day=2.7,
        angles=_TROUBLES,
    ),
    Table(
        name="sponsors",
        noun="sponsors",
        task="Each is a small business that buys adverts: one from the pages that is still trading, or a new "
        "one. Each pitch stands alone, names the business, and has an idea of its own.",
        parts={
            "name": Part("the business", (1, 5), is_phrase=True, is_new_name=True),
            "pitches": Part("an advert", (22, 40), many=6),
            "slogans": Part("a slogan", (3, 8), many=3, is_optional=True),
        },
        entry=lambda item: {**item, "name": _as_said(item["name"])},
        per_call=2,
        per_day=1.2,
        kinds=("place", "other"),
    ),
    Table(
        name="notices",
        noun="public notices",
        task="The announcer reads these. Each stands alone, and tells listeners what to do about it.",
        parts={"text": Part("the notice", (25, 45))},
        entry=_line,
        per_call=8,
        per_day=5,
        kinds=("place", "faction", "other"),
        angles=(
            *("a warning", "work offered", "lost", "found", "wanted", "for sale", "a new rule", "a reward"),
            *("a meeting", "lessons", "health", "travel"),
        ),
    ),
    Table(
        name="dedications",
        noun="dedications",
        task="Each says who asks for the next song, for whom, and why. It names no song and no singer.",
        parts={"text": Part("the dedication, in the third person", (15, 32))},
        entry=_line,
        per_call=10,
        per_day=8,
        angles=(
            *("thanks", "an apology", "love", "someone far away", "someone at work", "a tease", "grief"),
            *("courage", "a recovery", "an old grudge", "a birthday"),
        ),
    ),
    Table(
        name="scenes",
        noun="scenes",
        task="Each is a glimpse of ordinary life, said before a song: something that is going on at this "
        "moment, in the present tense. It says nothing of the weather.",
        parts={"text": Part("the glimpse", (12, 28))},
        entry=_line,
        per_call=10,
        per_day=9,
        kinds=("place",),
        occasions=("night", "morning", "evening", "night", "afternoon", "dawn", "night"),
    ),
    _plots("weekly", "a week", 3, 0.35),
    Table(
        name="asides",
        noun="asides",
        task="Each is a passing remark by the DJ, in the first person and in character, that could follow "
        "any item: a habit, an opinion, a memory of living here. It reports no news.",
        parts={"text": Part("the remark", (10, 28))},
        entry=_line,
        per_call=10,
        per_day=2,
        most=200,
        is_the_djs=True,
    ),
    Table(
        name="monologues",
        noun="monologues",
        task="In each the DJ thinks aloud, in the first person and in character. It starts from one small "
        "thing about life here, and ends somewhere that the listener did not expect. It reports no news.",
        parts={"text": Part("the monologue", (60, 90))},
        entry=_line,
        per_call=4,
        per_day=1,
        most=90,
        is_the_djs=True,
        airs_as="monologue",
    ),
    Table(
        name="threads",
        noun="personal stories",
        task="Each is something small in the DJ's own life, told in the first person and in character, a "
        "step every few days. Each step says what it is about, for those who missed the last.",
        parts={
            "title": Part("a noun phrase in lower case but for names", (3, 8), is_phrase=True),
            "step1": Part("it begins", (40, 70)),
            "step2": Part("it takes a turn", (40, 70)),
            "step3": Part("a setback, or what it is really about", (40, 70)),
            "step4": Part("how it ends", (40, 70)),
        },
        entry=lambda item: {"title": item["title"], "steps": [item[f"step{n}"] for n in range(1, 5)]},
        per_call=1,
        per_day=0.15,
        most=24,
        is_the_djs=True,
        airs_as="monologue",
    ),
    Table(
        name="calls",
        noun="calls to the station",
        task="Someone who is caught up in a local story or rumour talks to the DJ about what that is like. "
        "It must suit anybody, in any story, so it never says what the story is or names the caller. "
        "Trouble is a story in which people are in danger. Give only the spoken words.",
        parts={
            "about": Part("what it suits", (1, 1), is_phrase=True, one_of=get_args(CallSubject)),
            "caller1": Part("why they have called", (12, 30)),
            "host1": Part("the DJ's question", (3, 12)),
            "caller2": Part("the answer", (12, 30)),
            "host2": Part("the DJ again", (3, 12)),
            "caller3": Part("the last word", (6, 25)),
        },
        entry=lambda item: {
            "about": item["about"],
            "turns": [item[name] for name in item if name != "about"],
        },
        per_call=3,
        per_day=1,
        most=90,
        airs_as="caller",
    ),
    Table(
        name="skies",
        noun="kinds of weather",
        task="Give weather, or conditions outside, that are this world's own and that come and go here. "
        "Leave out plain rain and sun.",
        parts={
            "name": Part("a plain noun phrase", (1, 3), is_phrase=True, is_new_name=True),
            "like": Part("the nearest ordinary weather", (1, 1), is_phrase=True, one_of=get_args(Condition)),
            "wordings": Part(
                'a noun phrase that holds the name and fits "expect ..."', (3, 9), many=4, is_phrase=True
            ),
            "remarks": Part("a sentence on life in such weather, true at any hour", (10, 24), many=5),
        },
        entry=_sky,
        per_call=3,
        per_day=0.2,
        most=6,
        queries=("weather, climate and storms", "wind, dust, rain, fog, heat, cold and the sky"),
    ),
    Table(
        name="holidays",
        noun="holidays",
        task="Each is a day that people here keep every year: one from the pages, or a local custom that "
        "grew from something in them.",
        parts={
            "name": Part("its name", (1, 5), is_phrase=True, is_new_name=True),
            "date": Part("MM-DD if the pages give one, or else empty", (0, 1), is_optional=True),
            "lines": Part("what people do on the day", (18, 40), many=3),
        },
        entry=_holiday,
        per_call=3,
        per_day=0.6,
        most=24,
        kinds=("event", "faction"),
    ),
    _plots("monthly", "a month", 3, 0.1),
    _plots("yearly", "a year", 3, 0.05, most=3),
)
TABLES = {table.name: table for table in _ALL}
