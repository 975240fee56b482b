"""Giving orders at a table whose channel and people need not exist."""

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.turns import computer
from rules.battles.sides import TakeSide
from rules.computer.players import choose
from rules.core.people import Actor
from rules.engine.turns.waiting import awaited, passing


async def give_order(service, table_id, level):
    """Whoever is awaited plays as the computer would at that level, or with none passes. The computer answers."""
    stored = await service.stored(table_id)
    table = stored.table
    user = awaited(table)[0].players(table)[0]
    actor = Actor(id=user, name=table.name(user))
    caller = Caller(f"{table_id}{stored.seq}", table_id, None, actor, stored.active, 10 << 20)
    if table.battle.stage == "joining":
        order = TakeSide(side=table.battle.free_sides[0])
    elif level is None:
        order = passing(table, actor)
    else:
        order = choose(level, await service.view(table_id, user), caller.id)
    await serve(service, caller, order)
    while await computer.play_turn(service, caller):
        pass
