"""Values that Discord lets a person send, and that a bot may not expect."""

from discord import AppCommandOptionType as Kind

PEOPLE = ["gm", "ann", "bob", "cy"]
LARGEST = 2**53 - 1
TEXTS = [
    *["0", "1", "-1", "3", "+2", "40", "999999999999999999999", "1.5", "٣", "²", "NaN", "none", "yes", "all", "new"],
    *["\u200b", "-", ",", ",,a,", "#", "#1", "@", "@1", "'", '"', "\\", "%", "{0}", "=1+1", "'; DROP TABLE entries--"],
    *["@everyone", "<@1>", "**`||", "\x01\x04\x05", "a\nb", "\u202eabc", "O’Neil", "İß", "👩\u200d🚀", "\u0301"],
    *["Soldier", "new Iguana", "Regular squad", "Players", "Opposition", "Ann", "short", "Dodge 2, Small Arms 3 (x)"],
    *["*" * 32, "😀" * 32, "_" * 200, "x, " * 66, "9" * 200, "x" * 6000],
]
DICE = [
    "3+1",
    "0",
    "30 vs sil30",
    "dodge",
    "agi vs 3",
    "iw jamming",
    "2d6-9",
    "d8 d10 vs d6",
    "4d6kh3",
    "d1",
    "100d1000",
]
HEXES = ["A1", "C3", "D4", "H8"]
ROSTER = ("force.csv", b"name,profile\nScout,Iguana")
FILES = [("empty.csv", b""), ("a.toml", b"[[x]]\n= 1"), ("a.csv", b"name,kind\n@here,squad"), ("a.png", b"\x89PNG\xff")]


def value(random, option, *, plain):
    """Something legal for an option as Discord was told of it. A `plain` one is likelier to be accepted."""
    if option.get("choices"):
        return random.choice(option["choices"])["value"]
    match Kind(option["type"]):
        case Kind.boolean:
            return random.random() < 0.5
        case Kind.integer | Kind.number:
            least, most = option.get("min_value", -LARGEST), option.get("max_value", LARGEST)
            usual = min(max(random.randint(0, 3), least), most)
            return usual if plain else random.choice([least, most, (least + most) // 2])
        case Kind.user:
            return random.choice(PEOPLE if plain else ["robot", "admin", "_" * 32])
        case Kind.channel:
            return random.choice(["table", "annex"])
        case Kind.attachment:
            return ROSTER if plain and random.random() < 0.7 else random.choice(FILES)
    by_name = {"dice": DICE, "vs": DICE, "hex": HEXES, "hexes": HEXES}
    usual = by_name.get(option["name"], ["1", "2", "8", f"Rook {random.randint(1, 99)}"])
    return random.choice(usual if plain else TEXTS)[: option.get("max_length")]
