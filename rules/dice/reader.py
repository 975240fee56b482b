"""The scanner of the dice notation, with the numbers and modifiers that any roll can have."""

import re

from rules.core.refusals import Refusal
from rules.dice.silhouette import MAX_POOL, Modifier

MAX_DICE = 100
MAX_NUMBER = 1_000_000

# One character for one, so that a position in the plain text is the same in what was typed.
_PLAIN = str.maketrans("−–—‐‑－＋０１２３４５６７８９（）“”ｄＤ", '------+0123456789()""dd')


def pattern(source: str) -> re.Pattern[str]:
    """A space in the source stands for any amount of space."""
    return re.compile(source.replace(" ", r"\s*"), re.IGNORECASE)


_THRESHOLD = r"threshold|tn|dc|diff|difficulty|to\s+beat"
_OPPOSITION = r"(?= (?:[0-9]|d[0-9]|sil))"
# What stands between a roll and the thing that it must beat.
VERSUS = (
    rf",? (?:(?:vs\.?|versus|against)\s+(?:an?\s+|the\s+)?(?:(?:{_THRESHOLD})[.:]?(?:\s+of)?)?{_OPPOSITION}"
    rf"|(?:vs\.?|versus)(?=[\s0-9+(-]|d[0-9]|sil|$)|(?:against|{_THRESHOLD})[.:]?{_OPPOSITION}|>(?![=>]))"
)
# Words that are part of the notation, and so of no name.
KEYWORD = rf"(?:vs|versus|adv|advantage|dis|disadv|disadvantage)\b|x[.:]? (?:[0-9]|d[0-9])|(?=\w){VERSUS}"
WORDS = rf"(?:(?!{KEYWORD})[^\W\d_]+\b(?:['’\s-](?=[^\W\d_]))?)+"
_MODIFIER = pattern(r" /? ([+-]) ([0-9]+)(?![0-9]| d [0-9%]|x[0-9]| [*×] [0-9(])")
# After a space, brackets with other words behind them begin a label.
_BRACKETED_NAME = pattern(rf"(?:(?=\[)|(?= \[[^\[\]]*\] (?:[-+;,#)\[]|$|{VERSUS}|{KEYWORD}))) \[([^\[\]]*)\]")
_NAME = pattern(rf"\s+({WORDS})| \(({WORDS})\)")
_MORE = pattern(rf"(?:\s+|(?<=\)))[+-] [0-9(d]|{VERSUS}")


class Reader:
    """A cursor over a typed roll."""

    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = text.translate(_PLAIN)
        self.at = 0
        self.naming = False  # its modifiers are being named in words, so the last words are no label

    @property
    def rest(self) -> str:
        return self.typed[self.at :].strip()

    def peek(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self.text, self.at)

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(wanted):
            self.at = found.end()
        return found

    def modifiers(self) -> list[Modifier]:
        found = []
        while modifier := self.take(_MODIFIER):
            found.append(Modifier(number(modifier[1] + modifier[2]), self.name()))
        return found

    def name(self) -> str:
        """What a term is called, as in "+1[AGI]", "+1 (AGI)" or "+1 AGI -1 range"."""
        if bracketed := self.take(_BRACKETED_NAME):
            return bracketed[1].strip()
        if words := self.peek(_NAME):
            end = words.start() + len(words[0].rstrip())
            if self.naming or _MORE.match(self.text, end):
                self.at, self.naming = end, True
                return (words[1] or words[2]).rstrip()
        return ""


def number(digits: str | int) -> int:
    if abs(int(digits)) > MAX_NUMBER:
        raise Refusal(f"Numbers in a roll go up to {MAX_NUMBER:,}.")
    return int(digits)


def check_count(dice: int) -> None:
    if not 1 <= dice <= MAX_DICE:
        raise Refusal(f"I roll from 1 to {MAX_DICE} dice in a sum, and {MAX_POOL} in a Silhouette pool.")


def totalled(modifiers: list[Modifier]) -> tuple[int, tuple[Modifier, ...]]:
    """Their sum, and those that have names."""
    return sum(each.value for each in modifiers), tuple(each for each in modifiers if each.reason)
