"""Going back to an earlier entry: /undo, and the Re-roll a die and Again buttons."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.transaction import Played
from bot.replies.card import Card, describe
from bot.replies.markup import bold, small, struck, who
from cogs.shared.dice import faces
from cogs.shared.options import Interaction, play
from rules.actions.reroll import Reroll, reroll
from rules.actions.undo import Undo, undo
from rules.core.piece import Piece
from rules.engine import names
from rules.engine.action import Action
from rules.engine.history import Step, Timeline, rerolled_dice


class Corrections(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last change. Players may take back their own if it rolled no dice"""
        await play(interaction, TakeBack())


class RerollDie(Reroll, Operation, tag="RerollDie"):
    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            done = reroll(await transaction.history(), self, caller.actor, caller.id, transaction.next_seq)
            transaction.rewrite(done.timeline, since=done.step.seq)
            change = f"{who(caller.actor)} re-rolls {faces(done.was)} to {faces(done.now)} in entry {done.step.seq}."
            payment = [describe(event, transaction.table) for event in done.timeline.outcome(done.payment).events]
            card = _replayed(done.timeline, done.step).followed_by([Card([f"↻ {change}"]), *payment])
            outcome = done.timeline.outcome(done.step)
            readers = [done.step.actor.id, *outcome.confidants]
            transaction.enter(
                done.payment.command,
                card,
                outcome.rolls,
                readers=readers,
                origin=done.step.origin,
                replaces=done.step.seq,
            )
        return [card]


class TakeBack(Undo, Operation, tag="TakeBack"):
    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            done = undo(await transaction.history(), self, caller.actor, caller.id)
            step, seconder = done.step, caller.actor.seconded_by
            transaction.rewrite(done.timeline, since=(done.restored or step).seq)
            headline = f"{bold(f'Undone: entry {step.seq}')}, /{step.command} by {who(step.actor)}."
            if done.restored:
                detail = Card(["The re-roll is refunded, and this stands again:"])
                detail = detail.followed_by([_replayed(done.timeline, done.restored)])
            else:
                detail = Card([struck(describe(done.was.result, done.was.table).lines[0])])
            agreed = Card([small(f"Agreed by {who(seconder)}.")] if seconder else [])
            facts = {"balances": transaction.table.balances}
            card = Card([headline], facts=facts, private=step.secret).followed_by([detail, agreed])
            transaction.enter("undo", card, readers=[step.actor.id, *step.confidants], undoes=step.seq)
        return [card]


class Again(Operation, tag="Again"):
    """The same action with new dice, and without spending again what was staked on it."""

    entry: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller._replace(offer=None)) as transaction:
            action = Action.unpack((await transaction.history()).find(self.entry).action)
        unstaked = {field: 0 for field, _ in action if field in ("chips", "points")}
        # "new Iguana" added its piece the first time, and now means that one.
        stocked = {
            field: profile.name
            for field, value in action
            if str(value).lower().startswith("new ") and (profile := names.from_stock(value, Piece))
        }
        return await serve(service, caller, action.but(**unstaked, **stocked))


def _replayed(timeline: Timeline, step: Step) -> Card:
    """A step's card as it reads now, with balances as they stand now."""
    rerolls = rerolled_dice(timeline.steps, step.origin).total()
    outcome = timeline.outcome(step)
    played = Played(Action.unpack(step.action), outcome, step.actor, step.origin, rerolls)
    return describe(played, outcome.table.but(session=timeline.end.session, names=timeline.end.names))
