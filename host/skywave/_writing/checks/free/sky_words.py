"""The ways of saying each kind of weather, plain and roundabout."""

from typing import NamedTuple

from skywave._language.words import word_set
from skywave._writing.checks.free.phrases import Phrases

# "A storm of paper" is no weather, and nor is "a rain barrel".
_NO_FIGURE = """!of|barrel*|butt*|coat*|gear|drain*|cellar*|door*|lantern*|bell*|check|or_shine|disposition|
        water|catcher*|shutter*|shoe*|boot*|hat|hats|cape*|myself|day_fund"""
_GOING_ON = """$|out|outside|hard|again|now|here|to|today|tonight|tomorrow|in|on|and|all|cats|right|this|by|
    down|steadily|heavily|lightly|already|still"""
_SKY = "sky|skies"


class Weather(NamedTuple):
    likes: frozenset[str]
    """The conditions that may fairly be called so. With none, only a sky that has the same words."""
    phrases: Phrases


def _weather(likes: str, plain: str, roundabout: str = "") -> Weather:
    return Weather(word_set(likes), Phrases(f"{plain} {_NO_FIGURE}; {roundabout}"))


RAIN = _weather(
    "showers rain storm",
    "rain|rains|rainy|rainfall|rainstorm*|showers|drizzl*|downpour*|monsoon|cloudburst*|deluge",
    f"""raining {_GOING_ON}; going_to|will pour $|down|all; heavens ~3 empty|burst;
    cloud|clouds ~6 burst; carry|take|bring|need|want an|your umbrella|oilskins;
    it's|it'll_be pouring; bucketing|pouring|pelting|tipping|chucking_it down;
    heavens [will] open|opening; a|old|good|proper|real soaking|drenching; soaked|drenched to the skin|bone;
    will be|get soaked|drenched;
    look|looks|turn*|stay*|be wet $|all|by|through; wet weather|spell|afternoon|evening|night|day|morning;
    coming down in sheets|buckets|ropes; cats and dogs""",
)
SUN = _weather(
    "clear fair heat",
    "<,|ray_of sunny|sunshine|cloudless|sunburn|sunglasses|rainless",
    f"""clear|blue {_SKY}; {_SKY} ~2 clear|clears|blue; bright|blazing|full|unbroken sun; not a cloud;
    sun [is|'s|will|will_be] shining|blazing|beating|out|comes_out|come_out|breaks_through|break_through;
    cloud* [will] lift|lifts|part|break_up|roll_away|burn_off|clear_off|clear_away;
    blue all the way; wall to wall sun|blue; need|want a parasol; balmy;
    fine|dry|warm|clear and bright; it clears [up] $; bright|fine|glorious afternoon|evening|spell*|weather;
    bright and dry|clear; clear and dry""",
)
WEATHER = (
    RAIN,
    SUN,
    _weather("rain storm", "gully_washer|gullywasher|flash_flood*|torrential"),
    _weather(
        "storm",
        """<dust|sand|snow storm|storms|stormy|thunderstorm*|thunderhead*|thundercloud*|radstorm*|thunder|
        lightning|tempest|squall*""",
        f"""storming {_GOING_ON}; {_SKY} [will] split|splits; {_SKY} [will] turn|turns|go|goes green;
        flash* and boom*|bang*|rumbl*""",
    ),
    _weather(
        "storm",
        "hurricane*|tornado*|twister*|cyclone*|hailstorm*|hailstones",
        "of|and|for|heavy|expect*|to|into|some hail; lumps|balls|chunks of ice",
    ),
    _weather(
        "snow",
        "snow|snows|snowy|snowfall|snowstorm*|snowflakes|snowman|snowmen|snowballs|snowdrifts|blizzard*|sleet|whiteout|ice_storm*|flurries",
        f"""snowing {_GOING_ON}; white stuff; it turns|goes white; flakes ~2 coming|falling|settling;
    white by morning|dawn|nightfall;
        blanket|inches|foot|feet of white""",
    ),
    _weather(
        "fog",
        "fog|foggy|pea_souper|peasouper|murk",
        "thick|heavy|dense mist; mist [will] roll*|settl*|comes|closes; visibility ~2 to nothing|zero",
    ),
    _weather(
        "clear heat",
        "cloudless",
        f"spotless|unbroken|empty blue|{_SKY}; not|without|nary a [breath_of|wisp_of|scrap_of] cloud",
    ),
    _weather("heat", "heatwave|heat_wave|scorcher|scorching|sweltering", "blistering|record heat"),
    _weather(
        "wind storm",
        "gale|gales|dust_storm*|duststorm*|sand_storm*|sandstorm*|windstorm*",
        """high|strong|fierce|howling|screaming wind|winds; wall of sand|dust|grit;
    big blow coming|due|tonight;
        sand|grit on the wind; wind|winds arrives|arrive|moves_in|sets_in;
        it [will] blow|blows hard; wind|winds ~5 pick_up|picks_up|get_up|gets_up ~1 fierce|hard|badly;
    wind|winds ~4 howl*|scream*; wind|winds ~6 roof* off""",
    ),
    _weather(
        "cloud fog showers rain storm snow",
        "overcast",
        f"black|heavy|thick|solid|low|dark|grey|gray cloud|clouds|{_SKY}",
    ),
    _weather("", "ashfall|ash_fall", "fall of ash; ash ~2 falling|coming_down|sifting|drifting"),
)

COLD = Phrases("""
    frost|frosts|frosty|freeze|freezes|freezing|icy|icicles|subzero|below_zero|sub_zero|bitter_cold|bitterly_cold|
        cold_snap;
    <blocks_of|block_of|like ice !cream|box|cold; cold enough to skate|freeze|crack;
    water|butts|buckets|puddles|troughs ~2 solid; mercury ~3 floor|plunge*|plummet*
""")
HOT = Phrases("""
    baking|roasting|boiling_hot|broiling|sizzling|searing|blazing_hot|heatstroke|heat_stroke|sunstroke|
        triple_digits|shirtsleeves;
    hot enough to melt|fry|boil|blister; be a|an furnace|oven
""")
DRY = Phrases("""
    no ~2 rain|snow|showers|storm|storms|drizzle; not a drop; won't rain|snow;
    <morning stays|staying|remain|remains|it'll_be|will_stay|turns|turning dry;
    dry all|afternoon|evening|night|day; nice|fine dry morning
""")
_WET = "rain|showers|drizzle|snow|storm|storms|thunder"
CALLED_OFF = Phrases(f"""
    {_WET} ~3 called_off|cancelled|canceled|miss_us|misses_us|missing_us|pass_us_by|not_coming|stay_away|
        stays_away|hold_off_altogether|hold_off_all|holds_off_all
""")
ENDING = Phrases(f"""
    {_WET} ~3 clear_off|clears_off|packs_its_bags|packs_up|moves_off|move_off|dry_up|dries_up|over_and_done|
        gone_by|done_by|over_by;
    {_WET} ... the last of it|them
""")
