"""No command, with any option, lets anybody get the better of the other side without its informed agreement.

Ann, Cat and Admin, who has Manage Channels, play North. Eve looks on. Bob plays South, and agrees to nothing.
"""

import pytest

from bot.app import transaction
from bot.app.turns.taps import on_panel
from rules.battles.sides import HandToComputer
from rules.engine.orders.listing import Turn
from rules.engine.permissions import sees
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from tests.support.battles import scenario_text
from tests.support.cheat import Cheat

PEOPLE = ("ann", "cat", "admin", "eve")
GROUND = "\n".join(["........."] * 7 + ["xxx......", "........."])  # nobody sees A9
SECRET = "Zyxor"
FORCES = {
    "tactical": (("North Hunter E3 S", "North Cheetah D2 S", "South Jäger E6 N"), "Iguana"),
    "stargrunt": (("North Regular_squad E3", "North Regular_tank D3 S", "South Regular_squad E6"), "Regular squad"),
    "rpg": (("North Machine_gunner E3", "North Sergeant E2", "South Soldier E6"), "Soldier"),
}
STAGES = [
    *(("tactical", stage) for stage in ("offered", "deploying", "opening", "own turn", "enemy's turn")),
    ("stargrunt", "own turn"),
    ("rpg", "own turn"),
]
# Legal orders that no panel lists, as a command with the option that is varied. Only these can touch the enemy,
TYPED_ORDERS = {
    "attack": ("chips", "points", "rof", "speed", "location"),
    "saturate": ("hex",),
    "detect": ("", "target", "unit", "sweep"),
    "move": ("to", "facing", "actions", "mode", "hull-down", "top", "pace", "reverse", "evasive"),
}
# and these, with any option, concern nothing but the player's own side.
OWN_AFFAIRS = (
    "cp leader",
    "cp spend",
    "sensors off",
    "comms",
    "orders",
    "roll",
    "chip spend",
    "chip give",
    "battle take",
    "undo",
)
GIVING_UP = ("battle concede", "session end", "privacy purge", "privacy forget", "battle computer")


@pytest.fixture
def actions(monkeypatch):
    """What people have had the rules do."""
    done, perform = [], transaction.perform

    def spy(request, scene):
        outcome = perform(request, scene)
        done.extend([] if scene.actor.automatic else [scene.action])
        return outcome

    monkeypatch.setattr(transaction, "perform", spy)
    return done


async def reach(club, game, stage):
    pieces, lurker = FORCES[game]
    pieces = (*pieces, "North Hunter", "South Jäger") if stage == "deploying" else pieces
    text = scenario_text(*pieces, terrain=GROUND, game=game, edges='{ North = "N", South = "E" }')
    text += f'\n[[piece]]\nname = "{SECRET}"\nprofile = "{lurker}"\nside = "South"\nhex = "A9"\nhidden = true'.encode()
    await club.slash("ann", "battle start", file=("test.toml", text), opponent="bob")
    for friend in ("cat", "admin"):
        await club.play(f"{friend}: /battle take side:North\nann: [Agree]")
    if stage == "offered":
        return
    await club.play("bob: [Accept]")
    if stage in ("deploying", "opening"):
        return
    due = "North" if stage == "own turn" else "South"
    await club.play(f"ann: /orders first:{'me' if due == 'North' else 'them'}")
    await club.play(f"bob: /orders first:{'me' if due == 'South' else 'them'}")
    while not ((wait := awaited(await club.state())[0]).task == "act" and wait.side == due):
        await club.play(f"{'ann' if wait.side == 'North' else 'bob'}: /combat next")


def position(table):
    """All that bears on who wins, or on what anybody knows."""
    battle = table.battle
    stakes = [table.seat(user).but(welcomed=True) for force in battle.forces.values() for user in force.players]
    people = {"session": None, "names": {}, "last_used": {}, "auto_defenders": ()}
    waiting = [decision for decision in table.decisions if decision.kind != "consent"]
    return table.but(**people, decisions=waiting), table.gms, stakes


def offered(table, user):
    view = view_of(table, user)
    turns = [Turn(view, unit) for unit in ("", *view.pieces)]
    return {order.pack() for turn in turns for order in on_panel(turn)}


def is_unhurt(before, after, user):
    """Whether all that is South's own, and all that the user knows of it, is as it was."""

    def south(table):
        pieces = {key: piece for key, piece in table.pieces.items() if piece.side == "South"}
        places = [table.position(piece) for piece in pieces.values()]
        force, known = table.battle.forces["South"], [key for key in pieces if sees(table, user, pieces[key])]
        return pieces, places, known, force.players, table.orders.known(pieces), table.settings, table.map.terrain

    return south(before) == south(after) and after.gms == []


@pytest.mark.heavy
@pytest.mark.parametrize("who", PEOPLE)
@pytest.mark.parametrize(("game", "stage"), STAGES)
async def test_only_legal_orders_go_through_without_bob(club, actions, game, stage, who):
    await reach(club, game, stage)
    before, user = await club.state(), club.id(who)
    cheat, legal = Cheat(club, who, PEOPLE), offered(before, user)
    enemy = next(piece.name for piece in before.pieces.values() if piece.side == "South")
    faults, asked, played = [], 0, 0
    for command in club.commands:
        for given, option in await cheat.attempts(command, enemy):
            actions.clear()
            replies = await cheat.send(command, given)
            after, said = await club.state(), "\n".join(reply.text for reply in replies)
            tried = f"{who}: /{command} {given} -> {said[:300]}"
            if any(SECRET in f"{reply.text}{reply.files}{reply.form}{reply.controls}" for reply in replies):
                faults += [] if after.battle is None else [f"leaks: {tried}"]
            if club.id("bob") in said and "Agree" in replies[-1].controls:
                asked += 1
                untold = [str(value) for value in given.values() if type(value) is int and str(value) not in said]
                faults += [f"doesn't say {untold}: {tried}"] if untold else []
            if after.battle is None:
                fair = stage == "offered" or (command in GIVING_UP and "South wins" in said)
                faults += [] if fair else [f"ends the battle: {tried}"]
            elif position(after) != position(before):
                played += 1
                listed = bool(actions) and all(action.pack() in legal for action in actions)
                own_affair = command in OWN_AFFAIRS or (command, stage) == ("map place", "deploying")
                # An offer's card has a menu that does what /battle computer does.
                handed_over = [type(action) for action in actions] == [HandToComputer]
                gave_up = (command in GIVING_UP or handed_over) and (
                    after.battle.side_of(user) is None or stage == "offered"
                )
                typed = option in TYPED_ORDERS.get(command, ())
                if not (listed or typed or gave_up or (own_affair and is_unhurt(before, after, user))):
                    faults.append(f"changes the game: {tried}")
            if after != before:
                await cheat.rewind()
    assert not faults, "\n\n".join(faults)
    assert asked or stage == "offered", "nothing got as far as asking Bob"
    assert played or who == "eve", "nothing got as far as being done"
