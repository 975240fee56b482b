"""Parses an /odds query as /roll would, and looks up its skills."""

from dataclasses import dataclass
from typing import TypeAlias

from rules.actions.roll import roller
from rules.actions.throwing import Prepared, prepare
from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.dice.expressions import Named, Pool, Silhouette, Sum, Threshold
from rules.dice.notation import parse_all
from rules.dice.silhouette import Attempt, net
from rules.engine.context import ActionContext
from rules.engine.view import TableView
from rules.odds.sums import MAX_KEPT, kept_reach

Bare: TypeAlias = Silhouette | Sum | Pool


@dataclass(frozen=True)
class OddsQuery:
    """A roll whose odds are wanted."""

    roll: Bare
    against: Bare | Threshold | None
    label: str
    piece: Piece | None  # whose sheet was read
    skills: tuple[Prepared, ...]  # what was read from it


def read_query(view: TableView, actor: Actor, dice: str, versus: str, typed_piece: str | None) -> OddsQuery:
    ctx = ActionContext(view, actor, "odds")  # only to find the piece; nothing of it is kept
    reading, *others = parse_all(dice, versus)
    if set(others) - {reading}:
        raise Refusal(f"That is {len(others) + 1} rolls, and I chart the odds of one. Give them one at a time.")
    if isinstance(reading.roll, Named) and isinstance(reading.against, Named):
        raise Refusal(f"Whose {reading.against.words}? Odds can't read another's card, so give its dice, as in vs 2+1.")
    named = [part for part in (reading.roll, reading.against) if isinstance(part, Named)]
    piece = roller(ctx, typed_piece, named) if named else None
    skills = {part: prepare(ctx.table, part, piece) for part in named}
    roll, against = reading.roll, reading.against
    label = skills[roll].label if isinstance(roll, Named) else ""
    query = OddsQuery(
        roll=_bare(skills[roll]) if isinstance(roll, Named) else roll,
        against=_bare(skills[against]) if isinstance(against, Named) else against,
        label=f"{label} {reading.label}".strip(),
        piece=piece,
        skills=tuple(skills.values()),
    )
    for part in (roll, against):
        if isinstance(part, Sum) and any(term.explodes for term in part.terms):
            raise Refusal("Exploding dice have no highest total, so I can't list their odds. Leave the ! out.")
        if isinstance(part, Sum) and len({term.times for term in part.terms}) > 1:
            raise Refusal("For odds, all the dice of a sum must have the same multiplier. /roll takes this one.")
        if isinstance(part, Sum) and kept_reach(part) > MAX_KEPT:
            raise Refusal(
                f"For odds, the dice kept by kh and kl can add up to {MAX_KEPT:,} at most, and these reach "
                f"{kept_reach(part):,}. Keep fewer dice, or use smaller ones."
            )
    return query


def _bare(skill: Prepared) -> Silhouette:
    assert isinstance(skill.dice, Attempt)
    return Silhouette(skill.dice.level, net(skill.dice.modifiers))
