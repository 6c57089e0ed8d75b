"""The words that tell one role from another. Nouns are in the singular."""

from skywave._language.words import word_set

# Said of a person or a group, one of these makes a threat of it.
HOSTILE = word_set("""
    raider bandit brigand marauder pirate slaver slaving warlord horde terrorist cannibal cannibalistic tyrant
    tyrannical murderer murderous bloodthirsty villain villainous antagonist enemy hostile evil lich genocidal
    gangster mobster crimelord cutthroat highwayman reaver malevolent sadistic nemesis bbeg""")
# These leave it in doubt whether it is a neighbour or a threat.
SHADY = word_set("""
    gang cult cultist criminal crime mafia mob syndicate cartel assassin killer outlaw thug enforcer boss
    necromancer vampire undead demon demonic devil hag fiend ruthless brutal cruel violent notorious infamous
    sinister fanatic fanatical extremist totalitarian autocratic dictator dictatorship fascist corrupt dark
    traitor spy convict fugitive prisoner captive slave mercenary bounty inquisitor torturer supremacist
    autocracy expansionist autocrat trafficker""")
BAD_COMPANY = HOSTILE | {"cult", "criminal", "gang"}
FRIENDLY = word_set("friendly friend ally allied companion good peaceful neutral helpful")
NO_NEIGHBOUR = word_set("""
    god goddess deity demigod pantheon ghost spirit dog hound cat horse pet mount steed animal beast creature
    monster dragon ship starship computer system program mascot title rank position role office nickname
    family couple twins duo pair species race model baby infant protagonist robot droid automaton machine
    intelligence hologram""")
# Nobody meets one of these at the market.
SOVEREIGN = word_set("emperor empress monarch king queen pharaoh tsar sultan shogun")
GRAND = SOVEREIGN | word_set("""
    president chancellor viceroy governor ruler duke duchess archduke count countess prince princess senator
    general admiral legate marshal pope archbishop archmage hero heroine saviour savior messiah""")
COMMAND = word_set("leader head elder chief commander grandmaster")
HOST = word_set("army navy fleet legion regiment battalion chapter order brotherhood sisterhood")
EXALTED = word_set("legendary fabled prophesied supreme ruling reigning")
OF_THE_STATE = word_set("legislature senate parliament congress ministry department branch")
GROUP = word_set("""
    faction organization organisation group guild gang clan tribe order cult army militia military force navy
    company corporation cooperative union league alliance party council government society brotherhood
    sisterhood institute agency band crew horde syndicate cartel sect church movement network association
    coalition confederation confederacy federation republic empire legion chapter division unit squad regiment
    battalion fleet guard watch police caravan outfit firm business collective circle coven committee troupe
    community population department legislature detachment branch body autocracy monarchy
    consortium conglomerate enterprise administration authority senate court college fellowship""")
# Alone, or before "of", one of these is an office and nobody's name.
OFFICE = word_set("""
    head master keeper chief leader captain commander lieutenant sergeant overseer president mayor guard
    mom mum dad mother father uncle aunt""")
FAMILY = word_set("family dynasty bloodline lineage household")
COMMUNITY = word_set("""
    settlement town township city village hamlet capital metropolis borough suburb neighbourhood neighborhood
    quarter district community colony outpost port harbour harbor spaceport starport haven hub homeworld""")
SETTLED = COMMUNITY | word_set("""
    inn tavern pub bar saloon cantina cafe diner restaurant hotel motel casino club shop store market
    marketplace bazaar emporium bakery smithy forge mill farm farmstead ranch homestead clinic hospital school
    academy university library monastery abbey temple headquarters embassy post""")
WORLD = word_set("planet moon world")
RUINED = word_set("""
    ruin ruined abandoned derelict deserted destroyed devastated razed burnt wrecked wreck wreckage
    shipwreck collapsed crumbling
    haunted cursed infested overrun irradiated radioactive toxic contaminated dangerous deadly perilous
    treacherous forsaken blighted dungeon lair crypt tomb catacomb hostile""")
# Nothing happens "at" a country.
VAST = word_set("""
    country continent nation state province region kingdom empire republic territory ocean sea galaxy sector
    system plane realm county wasteland""")
# Where the text does not show it, a place whose name ends in one of these takes "the".
TAKES_THE = word_set("inn tavern saloon bazaar strip embassy ruin wood hill marsh forest glade mine cavern")
PART_OF_A_PLACE = word_set("room suite entrance exit gate door floor level tent map interior basement office")
BEAST = word_set("""
    creature monster beast animal fauna wildlife bestiary predator carnivore omnivore herbivore scavenger
    insect arachnid reptile lizard serpent snake mammal rodent amphibian crustacean bird worm vermin pest
    monstrosity spider scorpion wolf bear cockroach canine feline reptilian""")
NO_BEAST = word_set("""
    sentient sapient intelligent humanoid human people person race civilization civilisation robot droid
    machine synthetic android domesticated domestic livestock pet tame plant fungus unique boss""")
# As the last word of a name, each of these can follow "a".
PORTABLE = word_set("""
    weapon pistol rifle gun handgun shotgun revolver carbine blaster launcher grenade sword blade saber sabre
    knife dagger axe spear bow crossbow hammer mace club staff wand shield helmet helm gauntlet suit jumpsuit
    cloak robe coat mask ring amulet pendant talisman charm potion elixir scroll lantern lamp compass tool
    device gadget instrument scanner detector communicator radio battery kit syringe injector flask""")
GOODS = word_set("item equipment gear armor armour consumable medicine drug chem clothing apparel")
NO_THING = word_set("""
    unique legendary artifact artefact relic heirloom fabled prototype vehicle ship starship superweapon
    station turret mounted orbital artillery""")
UNCOUNTED = word_set("armor armour ammunition ammo equipment gear clothing water powder dust oil fuel mail")
