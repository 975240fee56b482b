"""How a force and its pieces read."""

from collections import Counter
from collections.abc import Sequence

from bot.app.forces import Priced
from bot.replies.markup import bold, small
from cogs.shared.wording import applying, if_any
from rules.core.piece import Piece
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.house_rules import HouseRules
from rules.engine.pieces import stock
from rules.roster.columns import differences
from rules.roster.forces import TIES, stock_number


def tally(force: Priced) -> str:
    over = force.total - force.force.points
    return f"{force.total:,} of {force.force.points:,} points" + (f", {over:,} over" if over > 0 else "")


def level(piece: Piece) -> list[str]:
    """Its crew or quality, unless its name says that."""
    own = str(getattr(piece, ruleset_of(piece).outfitter.level_noun, ""))
    return applying((own not in piece.name and not piece.pilot_id, own))


def particulars(rules: HouseRules, piece: Piece) -> str:
    """Its weapons, and each value that isn't its profile's."""
    outfitter = ruleset_of(piece).outfitter
    profile = stock.profile(rules, piece.profile, type(piece))
    base = outfitter.as_new(profile or piece.checked(name=piece.name)).but(name=piece.name, profile=piece.profile)
    own = outfitter.as_new(piece).but(notes="")
    changed = differences(own, base)
    values = [f"{name} {value}" for name, value in changed.items() if name not in outfitter.said_apart]
    values += (
        [f"skills {skills}"] if (skills := ruleset_of(own).write_equipment(rules, own, base).get("skills")) else []
    )
    named = applying((not (stock_number(piece) or piece.profile in piece.name), piece.profile or piece.noun))
    issued = outfitter.weapons(rules, base) if profile else ()  # its profile's own need no values
    arms = (text.partition(" (")[0] if text in issued else text for text in outfitter.weapons(rules, own))
    return " · ".join([*named, ", ".join(arms) or "unarmed", *values])


def force_lines(force: Priced, *, in_full: bool) -> list[str]:
    """A line for each piece. Unless `in_full`, only those that aren't stock have their particulars."""
    lines = []
    for recruit, points in zip(force.pieces, force.prices, strict=True):
        piece = recruit.piece
        ties = [f"{tie} {getattr(recruit, tie)}" for tie in TIES if getattr(recruit, tie)]
        parts = [*([] if recruit.pilot else level(piece)), *ties, *if_any(piece.group)]
        lines.append(" · ".join([bold(piece.name), *parts, f"{points:,}" if points else "pilot"]))
        profile, own = stock.profile(force.rules, piece.profile, type(piece)), particulars(force.rules, piece)
        if in_full or not profile or own != particulars(force.rules, profile):
            lines.append(small(own))
    return lines


def roll_call(rules: HouseRules, priced: Sequence[tuple[Piece, int]]) -> list[str]:
    """A force in full and in little room: pieces that are alike share their lines."""
    alike = Counter[tuple[str, str]]()
    for piece, points in priced:
        called = piece.but(name=piece.profile) if piece.profile and piece.name.startswith(piece.profile) else piece
        line = " · ".join([called.name, *level(called), f"{points:,}" if points else "pilot"])
        alike[line, particulars(rules, called)] += 1
    return [text for (line, more), count in alike.items() for text in (f"{count} × {line}", small(more))]
