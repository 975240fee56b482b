"""Whose decision is due, and that every answer which is offered can be carried out."""

from random import Random

import pytest

from rules.actions.rounds import NextRound, StartCombat
from rules.actions.stories import AskStory
from rules.core.refusals import Refusal
from rules.dice.source import SeededDice
from rules.engine.action import Action
from rules.engine.consent import MAX_CONSENTS, Consent, asking
from rules.engine.context import ActionContext
from rules.engine.orders import legal
from rules.engine.running import perform
from rules.engine.turns.due import due
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack, AttackCommand
from rules.heavy_gear.combat.defending import Defend
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.turn.initiative import NextTurn
from tests.support.game import Game, actor


def answers(table, who):
    view = view_of(table, who)
    return [answer for decision in due(view) for answer in legal(view, decision)]


def test_each_decision_names_who_is_to_make_it():
    game = Game()
    game.add("ann", "Soldier", "Vale")
    game.add("gm", "Soldier", "Foe")
    game.do("bob", AskStory())
    game.do("gm", StartCombat(), initiative="2", initiative_2="6")
    game.do("gm", AttackCommand(attacker="Foe", target="Vale"))
    waiting = [(decision.kind, decision.deciders(game.table)) for decision in due(game.table)]
    assert waiting == [("story", ["gm"]), ("defence", ["gm", "ann"]), ("activation", ["gm"])]


def test_a_defence_offers_only_what_can_be_paid_for():
    game = Game()
    game.add("ann", "Soldier", "Vale")
    game.add("gm", "Soldier", "Foe")
    declared = game.do("gm", AttackCommand(attacker="Foe", target="Vale")).id
    assert [a for a in answers(game.table, "ann") if isinstance(a, Defend)] == [
        Defend(attack=declared),
        Defend(attack=declared, chips=1),
    ]
    assert answers(game.table, "bob") == []


def test_attacks_are_listed_for_every_loaded_weapon_and_seen_enemy():
    game = Game("tactical")
    game.put(game.add("ann", "Hunter").but(weapons=game["Hunter"].weapons[:1]))
    game.add("bob", "Jäger")
    game.add("bob", "Jäger", "Lurker", hidden=True)
    game.do("ann", StartCombat())

    def attacks():
        return [(a.target, bool(a.rof)) for a in answers(game.table, "ann") if isinstance(a, Attack)]

    assert attacks() == [(game["Jäger"].id, False), (game["Jäger"].id, True)]
    game.edit("Hunter", LAC_ammo=9)  # a burst takes 10
    assert attacks() == [(game["Jäger"].id, False)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["rpg", "tactical", "stargrunt"])
def test_whatever_is_offered_can_be_carried_out(kind, seed):
    game, random = Game(kind), Random(seed)
    people = game.table.session.seated[:2]
    for who in people:
        for profile in ["Regular squad", "Veteran tank"] if kind == "stargrunt" else ["Iguana", "Hunter", "Sergeant"]:
            game.add(who, profile, f"{profile} {who}")
        if kind != "stargrunt":
            game.do(who, NameLeaderCommand(piece=f"Iguana {who}"))
    table, played = game.table, set()
    for number in range(60):
        choices = [(who, answer) for who in people for answer in answers(table, who)]
        stalled = kind == "rpg" and table.round and random.random() < 0.3 and choices and not table.decisions
        moving_on = NextTurn() if stalled else NextRound(confirmed=True)
        who, action = random.choice(choices) if choices and not stalled else (people[0], moving_on)
        table = perform(
            action, ActionContext(table, actor(who), str(number), SeededDice(b"%d" % seed, b"", str(number)))
        ).table
        played.add(action.tag)
    assert len(played) >= 5


def test_only_the_newest_requests_for_agreement_are_kept():
    table = Game("tactical").table
    for number in range(MAX_CONSENTS + 2):
        table = asking(table, Consent(id=str(number), asker=actor("ann"), request=""))
    assert list(table.waiting(Consent)) == [str(number) for number in range(2, MAX_CONSENTS + 2)]


class Careless(Action[None], tag="test.careless", command="careless"):
    roll_early: bool

    def set_up(self, ctx):
        if self.roll_early:
            ctx.die("early", 6)

    def plan(self, table, actor):
        pass

    def apply(self, ctx, plan):
        raise Refusal("Too late.")


@pytest.mark.parametrize(("roll_early", "fault"), [(True, "outside an action's apply"), (False, "after its plan")])
def test_rolling_before_the_plan_or_refusing_after_it_is_a_bug(roll_early, fault):
    with pytest.raises(RuntimeError, match=fault):
        Game().do("ann", Careless(roll_early=roll_early))
