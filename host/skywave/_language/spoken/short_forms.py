"""Abbreviations and initials, whose full stops would end a sentence."""

import re

from skywave._language.sentences import TITLES
from skywave._language.spoken.capitals import LETTERED
from skywave._language.spoken.rules import (
    CAPITAL,
    INNER_STOP,
    NAME,
    OPENER,
    POINTS,
    SMALL_WORDS,
    STOP_IN_A_NAME,
    Match,
    Rules,
    after,
    before,
    either,
    letters,
    table,
)
from skywave._language.words import is_ordinary, word_set

_BEFORE_A_NUMBER = table("""
    vol=volume, vols=volumes, pt=part, pts=parts, op=opus, ch chap=chapter, fig=figure, figs=figures,
    pg=page, pp=pages, ep=episode, eps=episodes, sec sect=section, art=article, apt=apartment, rm=room,
    ste=suite, rte rt=route, mk=mark, ver=version, bk=book, mvt mov=movement, lv lvl=level, para=paragraph,
    ext=extension, tel=telephone, nos=numbers, nr=number, est estd=established, bldg=building, fl=floor,
    ref=reference, pop=population, elev=elevation, alt=altitude, lat=latitude, ed=edition, ca=circa, trk=track
""")
# Also words, so only their full stop shows that they are short for something.
_NEED_A_STOP = word_set("chap fig figs sec sect art apt pop alt ed ca op ep est ref para nos ver")
_BEFORE_A_YEAR = table("c=circa, b=born, d=died, r=reigned, fl=flourished, m=married")
_RANKS = TITLES | table("""
    Hon=Honourable, Rep=Representative, Messrs=Messers, Mlle=Mademoiselle, Mx=Mix, Ens=Ensign, Amb=Ambassador,
    Spc=Specialist, Pfc=Private First Class, Cmdre=Commodore, Comdr=Commander, Atty=Attorney, Asst=Assistant,
    Msgr=Monsignor, Revd=Reverend, Rt=Right, Drs=Doctors, Ofc=Officer, Dir=Director, Sec=Secretary,
    Cllr=Councillor, Ste=Sainte, Sts=Saints, Mts=Mounts, Pt=Point, Br=Brother, Wm=William, Chas=Charles,
    Thos=Thomas, Geo=George, Dep=Deputy, Assoc=Associate
""")
_ALSO_WORDS = word_set("Gen Rev Sen Col Hon Rep Sec Dep Geo Chas Brig")
_MAY_END = table("""
    St=Street, Dr=Doctor, Rd=Road, Ave=Avenue, Blvd=Boulevard, Hwy=Highway, Co=Company, Inc=Incorporated,
    Ltd=Limited, etc Etc=et cetera, Ln=Lane, Pkwy=Parkway, Sq=Square, Corp=Corporation, Esq=Esquire,
    Assn=Association, Mfg=Manufacturing, Stn=Station, Hts=Heights, Mtn=Mountain, Mtns=Mountains
""")
_MID_NAME = table("""
    Jr Jnr jr=Junior, Sr Snr=Senior, Bros=Brothers, Dept=Department, dept=department, govt gov't=government,
    Govt Gov't=Government, Univ=University, Intl Int'l=International, intl int'l=international,
    Natl Nat'l=National, approx=approximately, Approx=Approximately, misc=miscellaneous, Misc=Miscellaneous,
    incl=including, excl=excluding, avg=average, Avg=Average, appt=appointment, bldg=building,
    Bldg=Building, qty=quantity, Orch=Orchestra, Xmas=Christmas, cont'd=continued, yrs=years, hrs=hours,
    mins=minutes, pls plz=please, thx=thanks, Mt=Mount
""")
# Words too, or parts of them, when they have no stop.
_WITH_A_STOP = table("""
    arr Arr=arranged by, prod Prod=produced by, cond=conducted by, dir=directed by, orch=orchestrated by,
    trad=traditional, Trad=Traditional, anon=anonymous, Anon=Anonymous, esp=especially, orig=original,
    Orig=Original, cf Cf=compare, viz=namely, lit=literally, Ct=Court, Pl=Place, Ter=Terrace, Cres=Crescent,
    Inst=Institute, Hosp=Hospital, Gdns=Gardens, Ver=Version, ver=version, ed=edition, attn Attn=attention,
    max=maximum, Max=Maximum, min=minimum, Min=Minimum, temp=temperature, Temp=Temperature, ret=retired
""")
_LINKS = table("""
    vs Vs VS=versus, e.g E.g eg=for example, i.e I.e=that is, aka a.k.a A.K.A AKA=also known as, w/o=without,
    c/o=care of, b/w=backed with, n/a N/A=not applicable, b/c=because, and/or=and or, y/o=years old
""")
_SAINTS = """Anne Ann Mary John James Paul Peter Louis George Patrick Andrew Jude Luke Mark Michael Nicholas
    Francis Joseph Thomas Martin Helens Clair Ives Albans Lawrence Petersburg Elmo Vincent Agnes Brigid"""
_STREET = r"(?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Dr|Lane)\b"
_SOUNDS = (
    (r"sh{2,}|s{2,}h+", "shush"), (r"m{2,}-?hm+|m{3,}|hm{3,}|hm", "hmm"), (r"br{2,}", "burr"),
    (r"gr{2,}", "gurr"), (r"pf+t+", "puff"), (r"aw{2,}", "awe"), (r"z{3,}", ""),
)  # fmt: skip


def _numbered(match: Match) -> str:
    short = match[1].lower()
    is_word = short in _NEED_A_STOP and not (short in ("op", "ep") and match[1].istitle())
    if is_word and (not match[2] or before(match, r"\b(?:the|an?|of|old|good|modern) ")):
        return match[0]
    if before(match, r"\d ?") and match[1].islower() and short in ("pt", "pts", "sec", "fl"):
        return match[0]
    said = _BEFORE_A_NUMBER[short]
    return f"{said if match[1].islower() else said.capitalize()} "


def _street_or_title(match: Match) -> str:
    """ "Main St. Then" ends in a street, and "to St. Anne" does not."""
    street = "Street" if match[1] == "St" else "Drive"
    if not before(match, rf"(?:[\w,.] {NAME}|\d(?:st|nd|rd|th)|^{NAME}|\b[A-Z]) ") or before(
        match, rf"\b{OPENER} "
    ):
        return match[0]
    if not after(match, rf" {CAPITAL}"):
        return street + "." * bool(match[2] and after(match, r"[\"')]*$"))
    if after(match, rf" (?:{OPENER}|{either(TITLES)}\b)"):
        return street + match[2]
    is_address = before(
        match,
        rf"(?:\d|\b(?:on|down|up|along|off)|\d(?:st|nd|rd|th)) (?:{NAME} ){{0,2}}|\b(?:Main|High|Wall) ",
    )
    if not is_address or after(match, rf" {either(word_set(_SAINTS))}\b"):
        return match[0]
    return (
        street
        if after(match, r" (?:Station|Bridge|Blues|Market|North|South|East|West|[NS][EW])\b")
        else street + match[2]
    )


def _title(match: Match) -> str:
    is_word = match[1] not in TITLES or after(match, r" (?:[XYZV]|Up|It|The)\b")
    return match[0] if is_word and match[1] in _ALSO_WORDS and not match[2] else _RANKS[match[1]]


def _featuring(match: Match) -> str:
    if match[1].lower() == "feat":
        is_deed = before(
            match, r"\b(?i:an?|the|no|this|that|what|some|his|her|their|our|another) (?:[a-z]+ ){0,2}|Little "
        )
        return match[0] if is_deed or not (match[2] or before(match, rf"\(|{NAME} ")) else "featuring"
    is_fort = match[1] == "Ft" and (not before(match, rf"[(\[]|{NAME} ") or before(match, rf"\b{OPENER} "))
    return match[0] if is_fort or before(match, r"(?:\d|\bsq\.?|\bcu\.?)[ -]?") else "featuring"


def _with_a_stop(match: Match) -> str:
    short, said = match[1], _WITH_A_STOP[match[1]]
    is_word = short.lower() in ("max", "min", "temp", "lit", "prod", "ed", "anon")
    if short == "min" and before(match, r"\d ?"):
        return match[0]
    if said.endswith(" by") and not (
        is_word and (after(match, f" {OPENER}|$") or before(match, r"\ba (?:\w+ )?"))
    ):
        return said.removesuffix(" by") if after(match, " by ") else said
    if after(match, rf" {OPENER}|$") or (is_word and after(match, " [A-Z]")):
        return match[0] if is_word else f"{said}."
    return said


def _dotted(match: Match) -> str:
    return letters(match[0]) + "." * (
        match[0].endswith(".") and bool(after(match, rf"[\"')]*(?: {OPENER}|$)"))
    )


def _initial(match: Match) -> str:
    is_label = before(
        match, rf"{LETTERED} |\b(?:Gen|Generation|Malcolm|Planet) |\b(?:an?|the|in|of) (?<!by )|[°\d] ?"
    ) and not after(match, r" [A-Z]\.")
    is_named = before(match, rf"(?:{NAME}|\b[A-Z][.-]?) ")
    if after(match, " [a-z]"):
        return "A-" if match[1] == "A" else match[1]
    if is_label and not before(match, r"\b(?:of|the) "):
        return match[0]
    if after(match, f" {OPENER}") or (match[1] == "I" and not (is_named or after(match, r" [A-Z]\."))):
        return match[0]
    return "A-" if match[1] == "A" else match[1]


def _compass(points: str) -> str:
    return "-".join(POINTS[point] for point in points)


def _drawn_out(match: Match) -> str:
    word = match[0]
    for sound, said in _SOUNDS:
        if re.fullmatch(sound, word.lower()):
            return said
    shorter = [re.sub(r"(.)\1{2,}", r"\1" * times, word) for times in (1, 2)]
    if shorter[0].lower() not in SMALL_WORDS:
        shorter.reverse()
    return next((each for each in shorter if is_ordinary(each.lower())), word)


before_numbers = Rules(
    r"\d|^(?:[IVX]{2,}|[VX])\b|(?i:\b(?:vol|pt|bk|ch|op|mk|ep)\b)",
    (
        rf"\b(?![A-Z]{{2}}\b[^.])((?i:{either(_BEFORE_A_NUMBER)}))(\.?) ?"
        rf"(?=\d|(?<= )(?:[IVX]{{2,}}|[VX]|I(?! [a-z]|'))\b)",
        _numbered,
    ),
    (r"\b(?:No\.|no\.(?=\d))\s?(?=\d)|#(?=\d)|\bN°\s?(?=\d)", "number "),
    (
        r"\b[Nn]o\.? (?=\d)",
        lambda m: (
            "number "
            if before(m, rf"(?:{NAME}|\bat|\bthe|\bto),? ") and not before(m, rf"\b{OPENER},? ")
            else m[0]
        ),
    ),
    (
        rf"(?<![\w.])(?<!\d )({either(_BEFORE_A_YEAR)})\. ?(?=\d{{3,4}}s?\b|\d{{1,2}} [A-Z])",
        lambda m: f"{_BEFORE_A_YEAR[m[1]]} ",
    ),
    (r"(?<![\w.])(?<!\d )p\. ?(?=\d)", "page "),
    (r"\b[Vv]\.?(?=\d+\.\d)|\bv\.?(?=\d)", "version "),
    (r"\bS(\d\d?) ?E(\d\d?)\b", lambda m: f"season {int(m[1])}, episode {int(m[2])}"),
    (r"\b(K|D|Hob|BWV|RV)\. ?(?=\d)", r"\1 "),
)

streets = Rules(
    r"\b(?:St|Dr|[Ff]eat|[Ff]t|[NSEW]{1,3})\b",
    (r"\b([Ff]eat|[Ff]t)\b(\.?)(?= [^\sa-z]| the [A-Z]|(?<=\.) [a-z])", _featuring),
    (rf"\b([NSEW])\.? (?=(?:{NAME}|\d+(?:st|nd|rd|th)) {_STREET})", lambda m: f"{POINTS[m[1]].title()} "),
    (r"\b(St|Dr)\b(\.?)", _street_or_title),
    (
        r"\b(?:[NS][EW]|N?N[EW]|S?S[EW]|E[NS]E|W[NS]W)\b",
        lambda m: (
            _compass(m[0])
            if re.search(rf"(?i)wind|gale|breeze|gust|head|bearing|mile|km\b|knot|corner|{_STREET}", m.string)
            else m[0]
        ),
    ),
    (r"(?:(?<=[Ww]ind )|(?<=[Ww]inds )|(?<=from the ))[NSEW]\b(?![.'-]\w)", lambda m: POINTS[m[0]]),
)

words = Rules(
    rf"\b{either({*_RANKS, *_MAY_END, *_MID_NAME, *_LINKS, 'v', 'al', 'maj', 'min'})}\b"
    rf"|\b{either(_WITH_A_STOP)}\.|\.[A-Za-z]|\b(?:{CAPITAL}|Ph)\.|/"
    r"|\b[Nn]\b|(?i:([a-z])\1\1|\b(?:shh|hm|mm|[bg]rr|pf|aww))",
    (
        rf"\b({either(_RANKS)})\b(\.?)"
        rf"(?= {CAPITAL}|(?<=\.) (?:and|&) M| (?:and|&) Mrs| (?:de|van|von) [A-Z])",
        _title,
    ),
    (r"\b(Mr|Mrs|Ms|Prof|Capt|Sgt|Lt|Cmdr)\." + r"(?= [a-z]|[,;:'])", lambda m: TITLES[m[1]]),
    (r"(?<=[a-z] )Sr\. (?=[A-Z][a-z])", lambda m: m[0] if before(m, rf"{NAME} ") else "Sister "),
    (rf"(?<![\w/.])({either(_LINKS)})(?![\w/])(?:\.(?<!/.\.))?", lambda m: _LINKS[m[1]]),
    (r"\b[Ww]/ ?(?=\w)", "with "),
    (rf"(?<=[a-z]) v\.? (?=(?:the )?{CAPITAL})", " versus "),
    (rf"\bet al\b{INNER_STOP}", "and others"),
    (rf"\b({either(_MAY_END)})\b(?!-| Maria| Verum){INNER_STOP}", lambda m: _MAY_END[m[1]]),
    (rf"\b({either(_MID_NAME)})\b(?!-){STOP_IN_A_NAME}", lambda m: _MID_NAME[m[1]]),
    (rf"\b({either(_WITH_A_STOP)})\.(?!\.)", _with_a_stop),
    (r"\b([A-G](?:-flat|-sharp)?) (maj|min)\b" + INNER_STOP, r"\1 \2or"),
    (
        r"\bPh\. ?D\b\.?|\b[BM]\.Sc\b\.?|\b(?:[A-Z]\.){2,}(?:[A-Z]\b)?"
        r"|\b[A-Z]\.(?:[a-z]\.)?[A-Z]\b|\b(?:[a-z]\.){2,}",
        _dotted,
    ),
    (rf"(?<![\w'.-])({CAPITAL})\.(?= [^\W\d])", _initial),
    (r"(?<=\w)(?: '[Nn]'? | [Nn]' |-'?n'?-)(?=\w)", " and "),
    (
        r"\b(?:(?=[A-Za-z]*?([a-z])\1\1)[A-Za-z]+|[Ss]hh|[Mm]m-?hmm?|Hm|[BbGg]rr|[Pp]ff?t|[Aa]ww|Mmm|Zzz)\b",
        _drawn_out,
    ),
)
