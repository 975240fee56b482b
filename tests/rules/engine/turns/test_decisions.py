"""Whose decision is due, and that every answer which is offered can be carried out."""

from random import Random

import pytest

from rules.actions.rounds import StartCombat
from rules.actions.stories import AskStory
from rules.battles.flow import next_step
from rules.core.refusals import Refusal
from rules.dice.source import SeededDice
from rules.engine.action import Action
from rules.engine.consent import MAX_CONSENTS, Consent, asking
from rules.engine.context import ActionContext
from rules.engine.models.progress import Roller
from rules.engine.orders.listing import with_plans
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.running import perform
from rules.engine.turns.activation import yet_to_act
from rules.engine.turns.last_word import last_words
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.defending import Defend
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.house_rules.layers import one_change
from tests.support import kept
from tests.support.game import Game, actor


def answers(table, who):
    view = view_of(table, who)
    return [answer for answer, _ in with_plans(view, kept.answers(view))]


def test_each_decision_names_who_is_to_make_it():
    game = Game()
    game.add("ann", "Soldier", "Vale")
    game.add("gm", "Soldier", "Foe")
    game.do("bob", AskStory())
    game.do("gm", StartCombat(), initiative="2", initiative_2="6")
    game.do("gm", AttackCommand(attacker="Foe", target="Vale"))
    waiting = [(decision.kind, decision.deciders(game.table)) for decision in game.table.decisions]
    assert waiting == [("story", ["gm"]), ("defence", ["gm", "ann"])]


def test_with_free_turns_a_unit_is_yet_to_act_until_it_has_or_is_down():
    game = Game("tactical")
    for who, profile in [("ann", "Hunter"), ("ann", "Cheetah"), ("ann", "Jaguar"), ("bob", "Regular squad")]:
        game.add(who, profile, f"My {profile}")
    game.put(game["My Cheetah"].this_turn(actions_taken=1))
    game.put(game["My Jaguar"].damaged(destroyed=True))
    assert [unit.name for unit in yet_to_act(game.table)] == ["My Hunter", "My Regular squad"]


@pytest.mark.parametrize(("cost", "waits"), [("1", ["ann"]), ("2", [])])
def test_a_round_waits_for_a_reroll_only_if_the_chips_in_hand_would_pay_for_it(cost, waits):
    table = Game(rules=one_change("reroll cost", cost)).table
    table = table.but(turns=table.turns.but(rollers=[Roller(player="ann", piece=None)]))
    assert table.seat("ann").chips == 1
    assert [decision.player for decision in last_words(table)] == waits


def test_a_defence_offers_only_what_can_be_paid_for():
    game = Game(turns="kept")
    game.add("ann", "Soldier", "Vale")
    game.add("gm", "Soldier", "Foe")
    game.do("gm", StartCombat(), initiative="2", initiative_2="6")
    declared = game.do("gm", AttackCommand(attacker="Foe", target="Vale")).id
    assert [a for a in answers(game.table, "ann") if isinstance(a, Defend)] == [
        Defend(attack=declared),
        Defend(attack=declared, chips=1),
    ]
    assert answers(game.table, "bob") == []


def test_attacks_are_listed_for_every_loaded_weapon_and_seen_enemy():
    game = kept.KeptGame()
    game.put(game.add("ann", "Hunter").but(weapons=game["Hunter"].weapons[:1]))
    game.add("bob", "Jäger")
    game.add("bob", "Jäger", "Lurker", hidden=True)
    game.place("Hunter", "A1 S")
    game.place("Jäger", "A3 N")
    game.seed = b"any"
    game.do("ann", GiveOrdersCommand(initiative="level", first="me"))
    game.do("bob", GiveOrdersCommand(initiative="level", first="them"))
    game.do("ann", StartCombat())

    def attacks():
        return [(a.target, bool(a.rof)) for a in answers(game.table, "ann") if isinstance(a, Attack) and not a.speed]

    assert attacks() == [(game["Jäger"].id, False), (game["Jäger"].id, True)]
    game.edit("Hunter", LAC_ammo=9)  # a burst takes 10
    assert attacks() == [(game["Jäger"].id, False)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["rpg", "tactical", "stargrunt"])
def test_whatever_is_offered_can_be_carried_out(kind, seed):
    game, random = Game(kind, turns="kept"), Random(seed)
    people = game.table.session.seated[:2]
    for who in people:
        for profile in ["Regular squad", "Veteran tank"] if kind == "stargrunt" else ["Iguana", "Hunter", "Sergeant"]:
            game.add(who, profile, f"{profile} {who}")
        if kind != "stargrunt":
            game.do(who, NameLeaderCommand(piece=f"Iguana {who}"))
    table, played = game.table, set()
    for number in range(60):
        if not table.round:
            doer, action = actor(people[0]), StartCombat()
        elif step := next_step(table):
            doer, action = step
        else:
            who = random.choice([user for decision in awaited(table) for user in decision.players(table)])
            doer, action = actor(who), random.choice(answers(table, who))
        dice = SeededDice(b"%d" % seed, b"", str(number))
        table = perform(action, ActionContext(table, doer, str(number), dice)).table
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
