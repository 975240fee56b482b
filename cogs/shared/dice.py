"""Formats dice and their working for every reply."""

from collections.abc import Iterable
from fractions import Fraction

from bot.replies.markup import bold
from cogs.shared.wording import GAUGE
from rules.core.text import counted, signed
from rules.dice.silhouette import Attempt, Check, Modifier


def faces(rolled: Iterable[int]) -> str:
    return " ".join(f"[{face}]" for face in rolled)


def roll_off(rolled: Iterable[int]) -> str:
    """With the winner's die first, as in "[5] against [3]"."""
    best, *others = sorted(rolled, reverse=True)
    return f"{faces([best])} against {faces(others)}"


def modifiers(named: Iterable[Modifier]) -> list[str]:
    return [f"{signed(value)} {reason}".strip() for value, reason in named]


def attempted(attempt: Attempt) -> str:
    """A roll yet to be made, as in "2 dice, +1 AGI"."""
    dice = counted(attempt.level, "die", "dice") if attempt.level else "unskilled"
    return ", ".join([dice, *modifiers(attempt.modifiers)])


def working(check: Check) -> str:
    """As in "[6] [6] [2] → 7, +1 AGI, −1 medium range"."""
    dice = faces(check.faces) + (f" and rating {faces(check.rating)}" if check.rating else "")
    notes = ["unskilled"] if check.unskilled else []
    if check.bought:
        notes.append(f"{counted(check.bought, 'die', 'dice')} bought")
    dice += f" ({', '.join(notes)})" if notes else ""
    if (natural := check.natural) is None:
        return f"{dice} → fumble"
    return ", ".join([f"{dice} → {natural}", *modifiers(check.modifiers)])


def check_line(name: str, check: Check, against: int | None = None) -> str:
    """As in "Dodge **4** against 2 · [3] → 3, +1 jogging"."""
    threshold = "" if against is None else f" against {against}"
    return f"{name} {bold(check.total)}{threshold} · {working(check)}"


def percent(chance: Fraction) -> str:
    """To one decimal, but never rounded to impossible or certain."""
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    if Fraction(1999, 2000) <= chance < 1:
        return ">99.9%"
    tenths = int(chance * 1000 + Fraction(1, 2))
    return f"{tenths // 10}.{tenths % 10}%"


def chance_line(outcome: str, chance: Fraction, *, estimate: bool = False) -> str:
    filled = round(chance * GAUGE)
    return f"{'▰' * filled}{'▱' * (GAUGE - filled)} {bold(_marked(percent(chance), estimate))} {outcome}"


def whole_percent(chance: Fraction | float, *, estimate: object = False) -> str:
    """Never rounded to impossible or certain."""
    return _marked("<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}", estimate)


def _marked(figure: str, estimate: object) -> str:
    """An estimate starts with ~, unless it is a bound such as <1%."""
    return f"~{figure}" if estimate and figure[0].isdigit() else figure
