"""Parses one typed roll, or several. A term that can't be read refuses the roll."""

from dataclasses import replace
from functools import lru_cache

from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.dice import sums
from rules.dice.expressions import Expression, Named, Pool, Reading, Silhouette, Sum, Term, Threshold
from rules.dice.ladder import LADDER
from rules.dice.reader import VERSUS, WORDS, Reader, check_count, number, pattern, totalled
from rules.dice.silhouette import MAX_POOL

MAX_ROLLS = 20  # on one card

_DICE_START = r"(?:[0-9]* d [0-9%]|sil(?:houette)? [0-9])"
_COMMAND = pattern(rf" (?:[/!.](?:roll|r)\s+|roll\s+(?={_DICE_START}|[0-9]))")
_FLAG = pattern(rf" (p|s|nr|ul|gm|gmroll|secret|private|hidden)\s+(?={_DICE_START}|[0-9])")
_LAST_FLAG = pattern(r"\s+(--?(?:h|p|hidden|private|secret))$")
_LEADING_LABEL = pattern(
    rf" (?:[(\[](?!{_DICE_START})([^\W\d][^()\[\]]*)[)\]]:?|(?=\w\w)({WORDS}):)(?= [\w(])(?! (?:vs|versus)\b)"
)
_REPEATS = pattern(r" ([0-9]+)(?: x(?![a-z])| ×\s+|\s+(?=[0-9]+ d [0-9%]|sil))")
_REPEATS_AFTER = pattern(r"\s+[x×] ([0-9]+)(?=\s|$|[;,#])")
_NEXT_ROLL = pattern(rf" (?:;|,(?=\s+[0-9]+(?![0-9]|st|nd|rd|th)| {_DICE_START}))")
_LABEL_END = pattern(rf"[^#]*?(?=; [0-9(]|[;,] {_DICE_START})")
_DIE_NAME = r"(?: \[[^\[\]0-9]*\])"
_POOL = pattern(rf" [0-9]*d [0-9]+(?:{_DIE_NAME}?[\s,]+[0-9]*d [0-9]+)+{_DIE_NAME}?")
_POOL_DICE = pattern(r"([0-9]*)d ([0-9]+)")
_BRACKETED_LEVEL, _CLOSE = pattern(r" \((?=[0-9\s+-]*\)(?! (?:[*×x+-]) [0-9(d]))"), pattern(r" \)")
_LEVEL = pattern(r" (?:(?:sil(?:houette)?)? ([0-9]+)(?: / 0\b| (?:dice|die|d)\b)?|unskilled\b)")
_SKILL = pattern(rf' (?:"([^"]+)"|({WORDS}(?: \([^()\d]*\))?))')
_VERSUS = pattern(VERSUS)
_LEVEL_NAME = pattern(rf"{_DIE_NAME}(?= [+-]|{VERSUS})")
_COUNTING = pattern(r" [0-9]+d[0-9]+>")
_LABEL_MARK = pattern(r" (?:#|!(?![0-9]| [-+<>=!]| vs\b))")  # whatever follows is a label
_LABEL_GAP = pattern(r"[,:]?(?:\s+|$)")
_DICE_LIKE = pattern(
    r"^(?!<[@:])(?:[-+/×÷^%<>=!]|\*(?!\**\w)|\W*\d+(?!\d|st|nd|rd|th))"  # begins with an operator or a number
    r"|^(?:[a-z]{1,2}\d+\b|(?:d|k[hl]?)$)"  # or with another bot's suffix, as in 4d6 r1
    r"|\b\d*d[\d%]|\bsil \d"  # holds dice
    r"|\+ \d|[\s(\[][*/-] \d|-\d\b"  # a modifier
    r"|\b(?:vs|versus|v|against|threshold|tn|dc|plus|minus|mod|x|times|keep|drop)[.:]? \d"  # or a term in words
    r"|\b(?:adv|dis|disadv|eadv)\b|^(?:(?:dis)?advantage|ea|kh|kl|dl|dh)$"  # an instruction
    r"|\b(?:keep|drop) (?:high|low)|\b(?:vs|versus)\.?$"
)


def parse(dice: str, versus: str = "") -> Reading:
    """Read one roll."""
    first, *others = parse_all(dice, versus)
    if others:
        raise Refusal(f"That is {len(others) + 1} rolls, and this takes one. Give them one at a time.")
    return first


@lru_cache(maxsize=256)  # people keep making the same rolls, and a replay makes them again
def parse_all(dice: str, versus: str = "") -> tuple[Reading, ...]:
    """Read the rolls in `dice`, each with its opposition either inside it or in `versus`."""
    if len(dice) + len(versus) > MAX_TEXT:
        raise Refusal(f"A roll can be {MAX_TEXT} characters long at most.")
    reader = Reader(dice)
    reader.take(_COMMAND)
    if flag := reader.take(_FLAG) or _LAST_FLAG.search(reader.text):
        raise Refusal(f"“{flag[1]}” is another bot's flag. Leave it out; for a private roll give hidden:True.")
    readings = _repeated(reader, versus)
    while reader.take(_NEXT_ROLL) and reader.rest:
        readings += _repeated(reader, versus)
    require_few(len(readings))
    return tuple(readings)


def require_few(rolls: int) -> None:
    if not 1 <= rolls <= MAX_ROLLS:
        raise Refusal(f"One card holds from 1 to {MAX_ROLLS} rolls, and that is {rolls:,}.")


def _repeated(reader: Reader, versus: str) -> list[Reading]:
    reader.naming = False
    leading = reader.take(_LEADING_LABEL)
    labels = [next(filter(None, leading.groups())).strip()] if leading else []
    repeats = reader.take(_REPEATS)
    if reader.peek(_COUNTING):
        raise Refusal("I don't count the dice that beat a number. For a total against a threshold, write vs.")
    roll = _limited(_expression(reader, opposed=bool(versus)))
    repeats = repeats or reader.take(_REPEATS_AFTER)
    roll = sums.with_advantage(reader, roll) if isinstance(roll, Sum) else roll
    against = _opposition(reader) if reader.take(_VERSUS) else None
    repeats = repeats or reader.take(_REPEATS_AFTER)
    roll = sums.with_advantage(reader, roll) if isinstance(roll, Sum) else roll
    labels.append(_label(reader))
    if versus:
        if against:
            raise Refusal("That roll has two things to beat. Give vs once, in dice or in its own option.")
        other = Reader(versus)
        other.take(_VERSUS)
        against = _opposition(other)
        labels.append(_label(other))
        if other.rest:
            raise Refusal(f"vs takes one thing to beat, and “{other.rest}” is another.")
    require_few(count := int(repeats[1]) if repeats else 1)
    return [_paired(roll, against, " ".join(filter(None, labels)))] * count


def _label(reader: Reader) -> str:
    """All that is left before any next roll, unless some of it may have been meant to count."""
    if reader.peek(_NEXT_ROLL):
        return ""
    end = len(reader.text)
    if not reader.take(_LABEL_MARK):
        apart = reader.take(_LABEL_GAP)
        end = ending.end() if (ending := reader.peek(_LABEL_END)) else end
        if not apart or _DICE_LIKE.search(reader.text[reader.at : end].partition("#")[0].strip()):
            raise Refusal(
                f"I can't read “{reader.rest}” as part of the roll. Put dice and numbers first, "
                "and any label after #, as in 3+1 vs 5 # snap shot. /help topic:rolling shows more."
            )
    label, reader.at = reader.typed[reader.at : end].strip(), end
    return label


def _opposition(reader: Reader) -> Expression | Threshold:
    start, reader.naming = reader.at, False
    expression = _expression(reader, opposed=False)
    bare = reader.text[start : reader.at].strip()
    return Threshold(int(bare)) if bare.isdecimal() else _limited(expression)


def _expression(reader: Reader, *, opposed: bool) -> Expression:
    if reader.take(_BRACKETED_LEVEL):
        inside = _expression(reader, opposed=opposed)
        reader.take(_CLOSE)
        return inside
    # With nothing against them, dice with commas between are several rolls.
    if (pool := reader.peek(_POOL)) and (opposed or "," not in pool[0] or _VERSUS.match(reader.text, pool.end())):
        reader.at = pool.end()
        return _pool(pool[0])
    if reader.peek(sums.BEGINNING):
        return _sum(reader)
    if level := reader.take(_LEVEL):
        reader.take(_LEVEL_NAME)
        return Silhouette(number(level[1] or "0"), *totalled(reader.modifiers()))
    if words := reader.take(_SKILL):
        reader.at -= len(words[0]) - len(words[0].rstrip())
        return Named((words[1] or words[2]).strip(), *totalled(reader.modifiers()))
    cause = f"I can't read “{reader.rest}” as dice." if reader.rest else "Some dice are missing."
    raise Refusal(f"{cause} Try 3+1, 3+1 vs 5, 2d6+1 or d8 d10 vs d6.")


def _sum(reader: Reader) -> Sum | Silhouette:
    dice = sums.read_sum(reader)
    match dice.terms:
        case []:
            raise Refusal("That sum has no dice in it. Try (1d6+2)*10, or 3+1 for Silhouette.")
        case [term] if replace(term, number=1) == Term(1, 6, keep=1):
            return Silhouette(term.number, dice.modifier, dice.named)
        case [term] if term == Term(2, 6, keep=1, lowest=True):
            return Silhouette(0, dice.modifier, dice.named)
    return dice


def _pool(typed: str) -> Pool:
    sides = []
    for count, size in _POOL_DICE.findall(typed):
        check_count(int(count or 1))
        sides += [int(size)] * int(count or 1)
    check_count(len(sides))
    if odd := [size for size in sides if size not in LADDER]:
        raise Refusal(f"Stargrunt has no d{odd[0]}: its dice are d4 to d12. To add dice up, put + between them.")
    return Pool(tuple(sides))


def _limited(expression: Expression) -> Expression:
    if isinstance(expression, Silhouette) and expression.level > MAX_POOL:
        raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most, and that is {expression.level:,}.")
    return expression


def _paired(roll: Expression, against: Expression | Threshold | None, label: str) -> Reading:
    """Ladder dice against a ladder die are a Stargrunt roll."""
    defender = _ladder_die(against)
    if defender and (attacker := roll if isinstance(roll, Pool) else _ladder_die(roll)):
        return Reading(attacker, defender, label)
    if isinstance(against, Pool) or (isinstance(roll, Pool) and not isinstance(against, Threshold)):
        raise Refusal(
            "Stargrunt dice are rolled against one die or a number, as in d8 d10 vs d6. "
            "To add dice up, put + between them."
        )
    return Reading(roll, against, label)


def _ladder_die(expression: Expression | Threshold | None) -> Pool | None:
    match expression:
        case Sum(terms=(Term(number=1, sides=sides, sign=1, times=1, explodes=False),), modifier=0) if sides in LADDER:
            return Pool((sides,))
    return None
