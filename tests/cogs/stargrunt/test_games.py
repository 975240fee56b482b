import random
from typing import get_args

import pytest

import data
from bot.app.transaction import Played
from bot.replies.card import describe
from bot.replies.message import compose
from rules.core.refusals import Refusal
from rules.engine.action import PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.running import perform, preview
from rules.stargrunt.combat.assault import AssaultCommand
from rules.stargrunt.combat.breach import BreachCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.overrun import OverrunCommand
from rules.stargrunt.models.spot import Structure
from rules.stargrunt.models.unit import Quality, Unit
from rules.stargrunt.morale.orders import LoseLeaderCommand
from rules.stargrunt.morale.rallying import RallyCommand, TakePositionCommand, UnsuppressCommand
from rules.stargrunt.movement.move import MoveUnitCommand
from rules.stargrunt.recovery import BailOutCommand, RepairCommand, TreatCommand
from tests.support.game import Game, actor

LONGEST_TABLE_ID = "9" * 20


class Loaded:
    def __init__(self, face):
        self.face = face

    def faces(self, label, sides, rerolls, *, secret):
        return tuple(self.face(label, sides) for _ in rerolls)


LUCK = {
    "ones": lambda label, sides: 1,
    "best": lambda label, sides: sides,
    "slaughter": lambda label, sides: 1 if label in ("defence", "range", "armor", "occupants", "confidence") else sides,
}


@pytest.mark.parametrize("luck", LUCK)
async def test_the_demo_plays_through_whatever_the_dice_do(club, monkeypatch, luck):
    monkeypatch.setattr(type(club.bot.service.dice_source), "dice", lambda *_: Loaded(LUCK[luck]))
    for line in (data.FOLDER / "demos" / "stargrunt.txt").read_text(encoding="utf-8").splitlines():
        reply = await club.play(line)
        if reply and "preview" in line:
            assert "Roll it" in reply.controls, reply.text
        elif reply and "show" not in line:
            assert not reply.private, f"{line}: {reply.text}"


def send(game, who, action, dice):
    """Perform the action, and hold its card to one message."""
    outcome = perform(action, ActionContext(game.table, actor(who), "1", dice))
    game.table = outcome.table
    message = compose(describe(Played(outcome, actor(who), "1" * 20), outcome.view()), LONGEST_TABLE_ID)
    assert not message.files and message.view.children[0].children[0].content.startswith("### ")
    return outcome.result


async def test_the_heaviest_volley_fits_one_message():
    game, support = Game("stargrunt"), "grenade launcher, grenade launcher, grenade launcher"
    for who, name in [("ann", "*" * 32), ("bob", "~" * 32)]:
        game.add(who, "Elite squad", name, figures=20, support=support, motivation="low")
    picks = iter([1, *range(7, 21)])
    dice = Loaded(lambda label, sides: next(picks) if label == "figure" else LUCK["slaughter"](label, sides))
    fired = send(game, "ann", FireAtCommand(shooter="*" * 32, target="~" * 32, range=1), dice)
    assert len(fired.effect.casualties) == 60 // 4


def any_order(rng, mine, theirs):
    squad, afv, unit = rng.choice(mine[:2]), mine[2], rng.choice(mine)
    distance, cover = rng.choice([None, 9.5]), rng.choice([None, "none", "soft", "hard"])
    return rng.choice(
        [
            OverrunCommand(vehicle=afv, target=rng.choice(theirs[:2]), distance=distance),
            AssaultCommand(squad=squad, vehicle=theirs[2], distance=distance, witnesses=rng.choice(["", unit])),
            BreachCommand(squad=squad, structure=rng.choice(get_args(Structure)), behind=theirs[0]),
            *[FireAtCommand(shooter=unit, target=rng.choice(theirs), range=rng.randrange(20), cover=cover)] * 2,
            MoveUnitCommand(squad=unit, cover=cover),
            TakePositionCommand(squad=squad),
            LoseLeaderCommand(squad=unit),
            RallyCommand(squad=unit),
            *[UnsuppressCommand(squad=unit)] * 4,
            TreatCommand(squad=squad),
            RepairCommand(vehicle=afv),
            BailOutCommand(squad=squad, vehicle=afv),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
async def test_random_play_keeps_the_table_valid_and_previews_true(seed):
    rng, game = random.Random(seed), Game("stargrunt")
    dice, played = Loaded(lambda label, sides: rng.randint(1, sides)), 0
    forces = {who: [f"{who} {number}" for number in (1, 2, 3)] for who in ("ann", "bob")}
    for who, names in forces.items():
        for name, kind in zip(names, ("squad", "squad", rng.choice(["APC", "tank"])), strict=True):
            game.add(who, f"{rng.choice(get_args(Quality))} {kind}", name)
    for step in range(120):
        who, other = rng.sample(list(forces), 2)
        order, before = any_order(rng, forces[who], forces[other]), game.table
        try:
            send(game, who, order, dice)
        except Refusal as refusal:
            if isinstance(order, PreviewableCommand):
                with pytest.raises(Refusal) as foreseen:
                    preview(order, before, actor(who))
                assert str(foreseen.value) == str(refusal)
            continue
        played += 1
        if isinstance(order, PreviewableCommand):
            forecast, table = preview(order, before, actor(who))
            assert sum(forecast.chances.values()) == 1
            assert describe(forecast, table).headline.startswith("Odds: ")
        assert Table.model_validate_json(game.table.model_dump_json()) == game.table
        for unit in game.table.every(Unit):
            assert set(before.pieces[unit.id].dead) <= set(unit.dead)
            assert sorted([*unit.fit, *unit.wounded, *unit.stabilised, *unit.dead]) == [*range(1, unit.figures + 1)]
            game.put(unit.after_round() if step % 5 == 0 else unit)
    assert played >= 20
