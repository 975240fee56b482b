"""A fighter's actions in a round."""

from rules.heavy_gear.models.fighter import Fighter


def haste(piece: Fighter) -> list[tuple[int, str]]:
    """Each declared action after the first is −1 to all of them. A bought one carries no penalty."""
    turn = piece.turn
    bought = turn.bought_actions and turn.actions_taken >= turn.actions
    return [] if bought else [(1 - turn.actions, f"for {turn.actions} actions")]
