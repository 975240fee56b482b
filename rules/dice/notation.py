"""Reading a typed roll. Every term counts, or the roll is refused."""

import re
from functools import lru_cache

from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.dice.expressions import Expression, Named, Pool, Reading, Silhouette, Sum, Term, Threshold
from rules.dice.ladder import LADDER
from rules.dice.silhouette import MAX_POOL

MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000

# One character for one, so that a position in the plain text is the same in what was typed.
_PLAIN = str.maketrans("−–—‐‑－＋０１２３４５６７８９", "------+0123456789")


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace(" ", r"\s*"), re.IGNORECASE)


_DICE = r"([0-9]*) d ([0-9]+|%)(?: k ([hl]?) ([0-9]+|(?<=[hl])\b))?"
_FIRST_DICE = _pattern(rf" ([+-]?) {_DICE}")
_MORE_DICE = _pattern(rf" ([+-]) {_DICE}")
_POOL_DICE = _pattern(r"[\s,]+([0-9]*)d ([0-9]+)")
_MODIFIER = _pattern(r" /? ([+-]) ([0-9]+)(?![0-9]| d [0-9%])")
_LEADING_NUMBER = _pattern(r" ([+-]?[0-9]+)(?= [+-] [0-9]* d [0-9%])")
_LEVEL = _pattern(r" (?:(?:sil(?:houette)?)? ([0-9]+)(?: / 0\b)?|unskilled\b)")
_WORDS = _pattern(r" ((?:(?!vs\b|versus\b)[^\W\d_]+\b(?:['’\s-](?=[^\W\d_]))?)+)")
_VERSUS = _pattern(r" (?:vs\.?|versus)(?=[\s0-9+-]|d[0-9]|sil|$)")
_LABEL_MARK = _pattern(r" (?:#|!(?![0-9]| [-+<>=!]| vs\b))")  # whatever follows is a label
_LABEL_GAP = _pattern(r"[,:]?(?:\s+|$)")
_DICE_LIKE = _pattern(
    r"^(?!<[@:])(?:[-+/×÷^%<>=!]|\*(?!\**\w)|\W*\d+(?!\d|st|nd|rd|th))"  # begins with an operator or a number
    r"|^(?:[a-z]{1,2}\d+\b|(?:d|k[hl]?)$)"  # or with another bot's suffix, as in 4d6 r1
    r"|\b\d*d[\d%]|\bsil \d"  # holds dice
    r"|\+ \d|[\s(\[][*/-] \d|-\d\b"  # a modifier
    r"|\b(?:vs|versus|v|against|threshold|tn|dc|plus|minus|mod|x|times|keep|drop)[.:]? \d"  # or a term in words
    r"|\b(?:keep|drop) (?:high|low)|\b(?:vs|versus)\.?$"
)


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = text.translate(_PLAIN)
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found


@lru_cache(maxsize=256)  # people keep making the same rolls, and a replay makes them again
def parse(dice: str, versus: str = "") -> Reading:
    """Read `dice`, with its opposition either inside it or in `versus`."""
    if len(dice) + len(versus) > MAX_TEXT:
        raise Refusal(f"A roll can be {MAX_TEXT} characters long at most.")
    reader = _Reader(dice)
    roll = _limited(_expression(reader))
    against = _opposition(reader) if reader.take(_VERSUS) else None
    labels = [_label(reader)]
    if versus:
        if against:
            raise Refusal("That roll has two things to beat. Give vs once, in dice or in its own option.")
        reader = _Reader(versus)
        reader.take(_VERSUS)
        against = _opposition(reader)
        labels.append(_label(reader))
    return _paired(roll, against, " ".join(filter(None, labels)))


def _label(reader: _Reader) -> str:
    """All that is left, unless some of it may have been meant to count."""
    if not reader.take(_LABEL_MARK):
        apart = reader.take(_LABEL_GAP)
        if not apart or _DICE_LIKE.search(reader.text[reader.at :].partition("#")[0].strip()):
            raise Refusal(
                f"I can't read “{reader.typed[reader.at :].strip()}” as part of the roll. Put dice and numbers first, "
                "and any label after #, as in 3+1 vs 5 # snap shot. /help topic:rolling shows more."
            )
    return reader.typed[reader.at :].strip()


def _opposition(reader: _Reader) -> Expression | Threshold:
    start = reader.at
    expression = _expression(reader)
    bare = reader.text[start : reader.at].strip()
    return Threshold(int(bare)) if bare.isdecimal() else _limited(expression)


def _expression(reader: _Reader) -> Expression:
    if lead := reader.take(_LEADING_NUMBER):
        return _sum(reader, [], _number(lead[1]))
    if first := reader.take(_FIRST_DICE):
        term = _term(first)
        if term == Term(term.number, term.sides) and _POOL_DICE.match(reader.text, reader.at):
            return _pool(reader, term)
        return _sum(reader, [term], 0)
    if level := reader.take(_LEVEL):
        return Silhouette(_number(level[1] or "0"), _modifiers(reader))
    if words := reader.take(_WORDS):
        name = words[1].rstrip()
        reader.at = words.start(1) + len(name)
        return Named(name, _modifiers(reader))
    rest = reader.text[reader.at :].strip()
    cause = f"I can't read “{rest}” as dice." if rest else "Some dice are missing."
    raise Refusal(f"{cause} Try 3+1, 3+1 vs 5, 2d6+1 or d8 d10 vs d6.")


def _modifiers(reader: _Reader) -> int:
    modifier = 0
    while found := reader.take(_MODIFIER):
        modifier += _number(found[1] + found[2])
    return modifier


def _sum(reader: _Reader, terms: list[Term], modifier: int) -> Sum | Silhouette:
    modifier += _modifiers(reader)
    while more := reader.take(_MORE_DICE):
        terms.append(_term(more))
        modifier += _modifiers(reader)
    match terms:
        case [Term(number=level, sides=6, sign=1, keep=1, lowest=False)]:
            return Silhouette(level, modifier)
        case [Term(number=2, sides=6, sign=1, keep=1, lowest=True)]:
            return Silhouette(0, modifier)
    _check_count(sum(term.number for term in terms))
    return Sum(tuple(terms), modifier)


def _pool(reader: _Reader, first: Term) -> Pool:
    sides = [first.sides] * first.number
    while more := reader.take(_POOL_DICE):
        _check_count(int(more[1] or 1))
        sides += [int(more[2])] * int(more[1] or 1)
    _check_count(len(sides))
    if odd := [size for size in sides if size not in LADDER]:
        raise Refusal(f"Stargrunt has no d{odd[0]}: its dice are d4 to d12. To add dice up, put + between them.")
    return Pool(tuple(sides))


def _term(found: re.Match[str]) -> Term:
    sign, number, sides, end, keep = found.groups()
    term = Term(
        number=int(number or 1),
        sides=100 if sides == "%" else int(sides),
        sign=-1 if sign == "-" else 1,
        keep=None if keep is None else int(keep or 1),
        lowest=end in ("l", "L"),
    )
    if found.string.startswith("!", found.end()):
        raise Refusal("I don't roll exploding dice. Leave the ! out, or put # before a label.")
    _check_count(term.number)
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if term.keep is not None and not 1 <= term.keep <= term.number:
        raise Refusal(f"I can't keep {term.keep} of {term.number} dice. Keep from 1 to {term.number}.")
    return term


def _number(digits: str) -> int:
    if abs(int(digits)) > MAX_NUMBER:
        raise Refusal(f"Numbers in a roll go up to {MAX_NUMBER:,}.")
    return int(digits)


def _check_count(dice: int) -> None:
    if not 1 <= dice <= MAX_DICE:
        raise Refusal(f"I roll from 1 to {MAX_DICE} dice in a sum, and {MAX_POOL} in a Silhouette pool.")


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
        case Sum(terms=(Term(number=1, sides=sides, sign=1),), modifier=0) if sides in LADDER:
            return Pool((sides,))
    return None
