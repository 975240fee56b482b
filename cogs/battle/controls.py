"""The buttons that settle who plays a battle's sides."""

from bot.app.battles.bringing import JoinBattle
from bot.app.battles.overdue import StopWaiting
from bot.replies.card import CardButton, Control, Menu
from rules.battles.ending import EndBattle
from rules.battles.sides import HandToComputer, TakeSide
from rules.engine.models.battle import Battle, Level
from rules.engine.request import Request

_LEVELS = {
    "rookie": "Charges in and shoots. Good for a first game",
    "veteran": "Uses cover, flanks and objectives, a unit at a time",
    "elite": "Plans ahead, and plays as well as it can",
}


def levels_menu(request: Request, field: str) -> Menu:
    """Makes the request with the level that is chosen."""
    return Menu("Pick a computer…", request, field, {it: it.title() for it in _LEVELS}, once=True, notes=_LEVELS)


def joining_controls(battle: Battle) -> list[Control]:
    side = battle.free_sides[0]
    level: Level = "rookie" if battle.coached else "veteran"
    taking = CardButton("Accept" if battle.invited else "Join", TakeSide(side=side, battle=battle.id), True, once=True)
    if battle.forces[side].limit:  # the card must outlast the question of which force
        taking = taking._replace(request=JoinBattle(side=side, battle=battle.id), once=False)
    handing_over = HandToComputer(side=side, battle=battle.id)
    return [
        taking,
        CardButton("Play the computer", handing_over.but(level=level), once=True),
        CardButton("Call it off", EndBattle(battle=battle.id), once=True),
        levels_menu(handing_over, "level"),
    ]


def overdue_controls(battle: Battle) -> list[Control]:
    """For a side whose enemy has stopped playing."""
    claim = CardButton("Claim the win", StopWaiting(battle=battle.id, claim=True))
    return (
        [claim] if battle.is_official else [claim, CardButton("Hand it to the computer", StopWaiting(battle=battle.id))]
    )
