"""Titles and artists as a DJ says them, without what shops, rippers and video sites add."""

import re
from functools import lru_cache

from skywave._language.alphabets import romanised
from skywave._language.words import plain_words

# A remark is about the release if it has one of the first words, and no others but the second and numbers.
_RELEASE_WORDS = frozenset(
    plain_words("""remaster remastered remastering remasterise remasterizado mastered reissue rerecorded
    recorded recording restored official oficial officiel video videoclip audio lyric lyrics visualizer
    visualiser mv hd hq kbps mp3 flac mono stereo explicit clean bonus deluxe edition version edit mix remix
    remixed single demo live acoustic unplugged instrumental outtake take soundtrack ost cover copy download
    unreleased disc cd lp ep vinyl rpm side master dub session slowed sped reverb""")
)
_FILLER_WORDS = frozenset(
    plain_words("""a b the and in with on from of re music clip full song track album original digital
    digitally radio extended expanded anniversary special alternate alternative early new free high quality
    previously studio rip bit khz inch us uk only club up""")
)
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|[kp])?")
_REMARK = re.compile(
    r"""(?ix) (?:feat|ft|prod)\b\.?\s | (?:featuring|produced\ by|originally\ performed|www\.)
    | (?-i:with\ (?!(?:You|Me|Us|Him|Her|Love|My|Your)\b)[A-Z])
    | (?:live|recorded)(?:\ live)?(?:\ (?:at|from|@)\ |\ (?-i:in|on|In)\ (?!the\b|love\b|a\b)|\s*[,:/-])
    | from\ (?:["“'‘]|.*\b(?:film|movie|picture|musical|series|album|soundtrack)\b)
    | .*\b(?:remaster(?:ed)?|(?:official|lyrics?|music)\ (?:video|audio))\b
    | .*\b(?:(?:re)?mix|edit|version|edition|cover|sessions?|soundtrack)(?:\ \d+)?$
    | \S+\.(?:com|net|org|ru|info)$ | (?:.*[,;]\ ?)?(?:1[89]|20)\d\d$"""
)
_BRACKETS = re.compile(r"\s*(?:\(([^()]*)\)|[\[{【]([^\[\]{}【】]*)[\]}】])")
_COPY = re.compile(r"\d")
_PART = re.compile(r"(?i)(?:parts?|pts?\.?|no\.?|act|movement)\s*[\dIVX]|reprise")
_LAST_CLAUSE = re.compile(r"(.+)\s(?:[-–—|]|//)\s(.+)")
_TAIL = re.compile(
    r"""(?x) \s(?i:(?:feat\b\.?|ft\.|featuring)\s.+ | (?:official\ )(?:\w+\ )?(?:video|audio)
    | (?:with\ )?lyrics | \d{3}\ ?kbps | (?:\d{4}\ )?remastered(?:\ \d{4})?)$
    | \s(?:HD|HQ|4K)$ | (?i:\.(?:mp3|flac|m4a|wav|wma|ogg))$
    | -(?=[\w-]{11}$)(?=.*[a-z][\d_-]*[A-Z])(?=.+[A-Z].*[A-Z\d]|.*\d).+"""
)
# "07 Title", "7. Title", "1-07 - Title" and "A2. Title", but not "50 Hats", "10th", "007" or "9 - 5".
TRACK_NUMBER = re.compile(
    r"""(?x) ^(?: (?i:track\ ?\d\d?)\s*[-.:]\s* | [(\[]\d\d?[)\]][\s.-]* | \d-\d\d[\s._-]+(?=[^\W\d])
    | (?:0\d|0[1-9]\d|00\d(?=\s*[.-]))[\s._-]+
    | (?:\d\d?|[A-D]\d)\s*(?:[.)]\s*(?!\d)|[-–]\s+(?!\d+\b[^ ]*$)) ) (?=\S)"""
)

_NOBODY = re.compile(
    r"(?i)<?(?:an )?unknown(?: artists?)?>?|various(?: artists)?|v[./]?a\.?|no artist|artist"
)
_CHANNEL = re.compile(r"(?:\s-\sTopic|(?<=\w)\s?VEVO|\s\(\d+\)|\*)$")
_SORTED_ARTICLE = re.compile(r"([^,]+), (The|Los|Las|Les|Die)")
_GUESTS = re.compile(r"(?i)\s[(\[]?(?:feat\b\.?|ft\b\.?|featuring|[fw]/)\s([^()\[\]]+)[)\]]?")
_HALF_A_NAME = 3
_NEXT_NAME = re.compile(r"\s*(?:;|\s[/|·•]\s|\\\\|、)\s*")
_JOINER = re.compile(r"(?i),(?!\d)|\s(?:&|\+|and|with|featuring|versus|meets|presents)\s")


@lru_cache(maxsize=16384)
def said_title(title: str, artist: str = "") -> str:
    """Empty if none of it can be said."""
    return romanised(bare_title(title, artist))


@lru_cache(maxsize=16384)
def bare_title(title: str, artist: str = "") -> str:
    """It is never cut down to nothing."""
    shortest = title
    while (shorter := _trimmed(shortest, artist)) != shortest and any(map(str.isalnum, shorter)):
        shortest = shorter
    return shortest


def _trimmed(title: str, artist: str) -> str:
    """One layer comes off at a time."""
    for found in reversed(list(_BRACKETS.finditer(title))):
        inside = found[1] or ""
        is_editorial = found[2] is not None and not _PART.match(found[2])
        if is_editorial or (found.start() and (_is_remark(inside) or _COPY.fullmatch(inside))):
            return f"{title[: found.start()]}{title[found.end() :]}".strip(" -–—|")
    if (clauses := _LAST_CLAUSE.fullmatch(title)) and _is_remark(clauses[2]):
        return clauses[1]
    if quoted := re.fullmatch(r'["“]([^"“”]+)["”]', title):
        return quoted[1]
    by, *rest = re.split(r"\s*[-–—:|]\s", title[len(artist) :], maxsplit=1)
    if artist and rest and not by and title.casefold().startswith(artist.casefold()):
        return rest[0]
    shorter = (pattern.sub("", title, count=1).strip() for pattern in (_TAIL, TRACK_NUMBER))
    return next((each for each in shorter if each != title), title)


def _is_remark(text: str) -> bool:
    words = [re.sub(r"^\d+(?=kbps)", "", word) for word in plain_words(text) if not _NUMBER.fullmatch(word)]
    is_all_jargon = all(word in _RELEASE_WORDS or word in _FILLER_WORDS for word in words)
    return bool(_REMARK.match(text.strip())) or (is_all_jargon and not _RELEASE_WORDS.isdisjoint(words))


@lru_cache(maxsize=16384)
def said_artist(artist: str) -> str:
    """Empty if it names nobody, or none of it can be said."""
    return _credit(artist, romanise=True)


@lru_cache(maxsize=16384)
def lead_artist(artist: str) -> str:
    """Who counts when artists are kept apart, folded. Empty if it names nobody."""
    first = _JOINER.split(_credit(artist, romanise=False))[0]
    return " ".join(plain_words(first)).removeprefix("the ") or first


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _credit(artist: str, romanise: bool) -> str:
    credits = []
    for part in _GUESTS.split(artist):
        names = [_one_name(name) for some in _NEXT_NAME.split(part.strip()) for name in _by_slash(some)]
        credits.append(listed([name for name in (map(romanised, names) if romanise else names) if name]))
    main, *guests = credits
    return " featuring ".join(filter(None, (main, listed([guest for guest in guests if guest]))))


def _by_slash(text: str) -> list[str]:
    """A slash parts whole names, and not the halves of one such as "On/Off"."""
    names = [name.strip() for name in text.split("/")]
    return names if min(map(len, names)) > _HALF_A_NAME else [text]


def _one_name(name: str) -> str:
    name = re.sub(
        r"(?i)\svs\.?\s", " versus ", re.sub(r"\s[xX×]\s(?!(?:&|and)\s)", " and ", _CHANNEL.sub("", name))
    )
    if found := _SORTED_ARTICLE.fullmatch(name):
        return f"{found[2]} {found[1]}"
    return "" if _NOBODY.fullmatch(name) else name
