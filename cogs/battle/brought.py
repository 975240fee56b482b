"""The forces that a battle's sides brought, in full, for its closing card."""

from bot.replies.markup import bold, side
from cogs.forces.wording import roll_call
from rules.battles.ending import BattleEnded
from rules.core.piece import Side
from rules.engine.interfaces.ruleset import price


def brought_lines(ended: BattleEnded, whose: Side) -> list[str]:
    """Nothing for a side that brought none."""
    final, force = ended.final, ended.battle.forces[whose]
    known = ended.pieces(whose)
    pieces = [known[key] for key in force.brought if key in known]
    pilots = {piece.id: known.get(piece.pilot_id or "") for piece in pieces}
    seated = {pilot.id for pilot in pilots.values() if pilot}
    priced = [(it, 0 if it.id in seated else price(final.rules, it, pilots[it.id])) for it in pieces]
    total = f"{sum(points for _, points in priced):,} of {force.limit:,} points"
    return [f"{bold(side(final, whose))} brought {total}", *roll_call(final.rules, priced)] if pieces else []
