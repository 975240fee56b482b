"""Random play, with re-rolls, undo and gifts in between, neither mints nor loses anything.

The test keeps its own books from what each accepted request should cost, and strikes out what is undone.
"""

import contextlib
import random
from collections import Counter
from datetime import UTC, datetime
from itertools import count

import pytest

from bot.app.caller import Caller
from bot.app.corrections import RerollDie, TakeBack
from bot.app.dispatch import serve
from bot.store import log
from rules.actions.chips import AwardChips, GiveChips, SpendChips
from rules.actions.rounds import NextRound
from rules.core.people import Actor, Person
from rules.core.refusals import Refusal
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.defending import Defend
from rules.heavy_gear.combat.waiting import PendingDefence
from rules.heavy_gear.damage.healing import HealCommand
from rules.heavy_gear.state import battlefield

SET_UP = """
ann: /add character name:Vale profile:Sergeant cre:6 bld:9 fit:9
bob: /add character name:Okoro profile:Sergeant bld:9 fit:9
gm: /add character name:Foe profile:Sergeant bld:9 fit:9
ann: /cp leader piece:Vale
gm: /combat start
"""
PIECES = {"ann": "Vale", "bob": "Okoro", "gm": "Foe"}


def random_request(rng, table, people):
    """Who asks, what they ask, and what it costs if it is accepted and rolls."""
    who, other = rng.sample(["ann", "bob"], 2)
    chips, points, burst = rng.choice([0, 0, 1]), rng.choice([0, 0, 1]), rng.random() < 0.3
    waiting = list(table.waiting(PendingDefence).values())
    options = [
        *[("gm", AwardChips(player=people[who], count=2), {"chips": 2})] * 3,
        (who, GiveChips(player=people[other]), {}),
        (who, SpendChips(use="dice", player=people[other]), {"chips": -1}),
        (who, SpendChips(use="command"), {"chips": -1, "points": 1}),
        ("gm", TakeBack(), {}),
        (who, TakeBack(), {}),
        ("gm", NextRound(confirmed=True), {}),
        ("gm", HealCommand(piece=rng.choice(list(PIECES.values()))), {}),
        *[("gm", AttackCommand(target=PIECES[who]), {"Foe": -1})] * 2,
    ]
    attack = AttackCommand(target="Foe", chips=chips, points=points, burst=burst)
    options += [(who, attack, {"chips": -chips, "points": -points, PIECES[who]: -5 if burst else -1})] * 3
    options += [(who, RerollDie(pay="chip"), {"chips": -1}), (who, RerollDie(pay="point"), {"points": -1})] * 2
    if waiting:
        options += [("gm", Defend(attack=waiting[0].id, chips=chips), {"chips": -chips, "Foe": -1})] * 4
    return rng.choice(options)


def holdings(table):
    seats = table.session.seats.values()
    points = battlefield(table).command("Players").tcp + sum(seat.points for seat in seats)
    ammunition = {piece.name: piece.weapons[0].ammo for piece in table.pieces.values()}
    assert min(*(seat.chips for seat in seats), *(seat.points for seat in seats), *ammunition.values()) >= 0
    return {"chips": sum(seat.chips for seat in seats), "points": points, **ammunition}


@pytest.mark.parametrize("seed", range(4))
async def test_chips_points_and_ammunition_balance(rpg, seed):
    await rpg.play(SET_UP + "ann: /roll 1\n" * 20)  # the set-up is now out of undo's reach
    service, table_id, rng = rpg.bot.service, str(rpg.channel("table").id), random.Random(seed)
    people = {name: Person(id=rpg.id(name), name=name) for name in PIECES}
    start = {"chips": 2, "points": 2 + 6, "Vale": 40, "Okoro": 40, "Foe": 40}
    books, accepted, ids = {}, Counter(), count(1000 * seed)
    [last] = await log.latest(service.database, log.LogScope(table_id, 1), 1, None, None, "")
    for _ in range(250):
        who, request, cost = random_request(rng, await service.table(table_id), people)
        actor = Actor(**dict(people[who]))
        caller = Caller(str(next(ids)), table_id, None, actor, datetime(2026, 1, 1, tzinfo=UTC), 10**7)
        with contextlib.suppress(Refusal):
            await serve(service, caller, request)
        [entry] = await log.latest(service.database, log.LogScope(table_id, 1), 1, None, None, "")
        if entry["seq"] != last["seq"]:
            last = entry
            accepted[type(request)] += 1
            books.pop(entry.get("undoes"), None)
            if entry["rolls"] or not isinstance(request, AttackCommand | Defend):
                books[entry["seq"]] = cost
        expected = {name: held + sum(cost.get(name, 0) for cost in books.values()) for name, held in start.items()}
        assert holdings(await service.table(table_id)) == expected
    assert {RerollDie, TakeBack, GiveChips, AttackCommand, Defend} <= set(accepted)
