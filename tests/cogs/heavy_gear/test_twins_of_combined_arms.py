"""Two battles that differ only in South's squads and calls look the same to North and to an onlooker."""

import cogs
from bot.replies.card import describe
from cogs.shared.map_picture import map_in_words, picture_of
from cogs.turns.panel import panel
from rules.battles.sides import TakeSide
from rules.battles.starting import StartBattle
from rules.engine.accounts import accounts
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.waiting import passing
from rules.engine.viewing import view_of
from rules.heavy_gear.movement.mount import MountCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.support.calling import SupportCommand
from tests.support.battles import mission
from tests.support.game import actor
from tests.support.kept import KeptGame

GROUND = "\n".join(["........."] * 6 + ["xxxx.....", "...x.....", "........."])  # North doesn't see into A8
PIECES = ("North Hunter E3 S", "North Infantry_squad E4", "South Jäger G6 N", "South Infantry_carrier B8 S")
SQUAD = 'profile = "Infantry squad"; side = "South"; '
RESERVE = 'profile = "Iguana"; side = "South"; arrives = "call"; edge = "S"'


def shown(secret):
    """All that Ann and the channel get, up to her turn. In one twin a squad rides into sight."""
    cogs.load()
    seen = ('crew = "Rookie"; weapons = "10 rockets"', 'crew = "Elite"; armor = "heavy flak"')[secret]
    tables = (f'{SQUAD}name = "Foe"; hex = "E5"; {seen}', f'{SQUAD}name = "Rider"; hex = "B8"', RESERVE)
    support = f"{{ South = {{ artillery = {2 + secret}, air = {secret + 1} }} }}"
    game, got = KeptGame(), []
    game.seed = b"twins"

    def do(who, order):
        game.do(who, order)
        for account in (it for outcome in game.outcomes for it in accounts(outcome, who)[1:]):
            if account.readers in (("ann",), None):
                told = (account.outcome.result, *account.outcome.events)
                got.extend(describe(event, account.view).text for event in told)

    do("ann", StartBattle(scenario=mission(*tables, pieces=PIECES, terrain=GROUND, support=support), side="North"))
    do("bob", TakeSide(side="South"))
    do("ann", GiveOrdersCommand(first="them", initiative="level"))
    do("bob", GiveOrdersCommand(first="me", initiative="level"))
    if secret:
        do("bob", MountCommand(vehicle="Infantry carrier 1", character="Rider"))
    do("bob", MoveCommand(piece="Infantry carrier 1", to="F8", press_on=True))
    do("bob", SupportCommand(kind=("artillery", "reserves")[secret], target="E3", caller="Foe"))
    do("bob", SupportCommand(kind=("artillery", "air")[secret], target="Hunter 1", caller="Jäger 1"))
    do("bob", passing(game.table, actor("bob")))

    views = [view_of(game.table, who) for who in ("ann", None)]
    assert (
        game.waiting == [("ann", "act")] and views[0].knows(game["Foe"]) and views[0].knows(game["Infantry carrier 1"])
    )
    card = panel(views[0])
    return got, views, [(picture_of(view), map_in_words(view)) for view in views], card.text, card.controls


def test_no_secret_of_a_squad_a_passenger_or_a_call_changes_what_the_other_side_gets():
    for one, other in zip(shown(0), shown(1), strict=True):
        assert one == other
