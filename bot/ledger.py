"""One visit's changes to one table, gathered to be stored in a single transaction."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from bot.dealer import Dealer
from bot.replies.card import Card, describe
from bot.replies.markup import small
from bot.store import log, offers, tables
from bot.store.database import Database, Statement
from bot.store.log import Entry, LoggedRoll
from bot.store.tables import Stored
from bot.visit import Visit
from rules.core.people import Actor, UserId
from rules.core.refusals import Question, Refusal
from rules.dice.source import Roll, seed_hash
from rules.table.action import Action, Outcome, perform
from rules.table.history import History, Kept, Timeline, record
from rules.table.scene import Scene
from rules.table.state import Table

IDLE = timedelta(hours=12)


class Idle(Question):
    def __init__(self) -> None:
        super().__init__("This session has been quiet for over 12 hours. Carry on, or start a new one with new chips?")


class Played(NamedTuple):
    """An action's outcome, with what its card needs for its buttons."""

    action: Action
    outcome: Outcome
    actor: Actor
    origin: str
    rerolls: int = 0


class Ledger:
    def __init__(self, database: Database, dealer: Dealer, visit: Visit, stored: Stored) -> None:
        self.visit = visit
        self.stored = stored
        self.statements: list[Statement] = []
        self._database = database
        self._dealer = dealer

    @property
    def table(self) -> Table:
        return self.stored.table

    @property
    def next_seq(self) -> int:
        return self.stored.seq + 1

    @property
    def idle(self) -> bool:
        """Whether the session has lain so long that people probably want a new one."""
        session, active = self.table.session, self.stored.active
        return bool(session and not session.unhurried and active and self.visit.time - active >= IDLE)

    def play(self, action: Action) -> Card:
        visit, before = self.visit, self.stored
        dice = self._dealer.dice(before.seeds or self._dealer.seeds(), visit.id)
        outcome = perform(action, Scene(before.table, visit.actor, visit.id, dice))
        card = describe(Played(action, outcome, visit.actor, visit.id), outcome.table)
        was_running, running = before.table.session is not None, outcome.table.session is not None
        if not (was_running or running):
            return card
        changed = self.save(outcome.table)
        if not was_running:
            card = card.followed_by([self._open()])
        elif not running:
            card = card.followed_by([self._close()])
        else:
            step = record(self.next_seq, visit.id, visit.actor, action, outcome)
            self.statements.append(tables.save_step(visit.table_id, Kept(step, before.state if changed else None)))
        self.enter(action.command, card, outcome.rolls, readers=outcome.confidants)
        return card

    async def history(self) -> History:
        if self.stored.seeds is None:
            raise Refusal("No session is running here, and what a finished one did stands.")
        if self.idle:
            raise Idle
        kept = await tables.load_steps(self._database, self.visit.table_id, self.stored.seq)
        return History(kept, self.table, partial(self._dealer.dice, self.stored.seeds))

    def rewrite(self, timeline: Timeline, since: int) -> None:
        """Put the timeline in place of the steps from entry `since` on."""
        self.save(timeline.end)
        self.statements.append(tables.drop_steps(self.visit.table_id, since))
        self.statements += [tables.save_step(self.visit.table_id, kept) for kept in timeline.kept()]

    def save(self, table: Table) -> bool:
        """Store the table if it has changed, and say whether it had."""
        if table is self.table or table == self.table:
            return False
        state = table.model_dump_json()
        self.statements.append(tables.save(self.visit.table_id, self.visit.guild_id, state))
        self.stored = self.stored._replace(table=table, state=state)
        return True

    def enter(
        self,
        command: str,
        card: Card,
        rolls: Sequence[Roll] = (),
        *,
        readers: Iterable[UserId] = (),
        origin: str | None = None,
        **links: int,
    ) -> None:
        """Write a card into the log. A private one is for its actor, the GMs and `readers`."""
        visit, table = self.visit, self.table
        entry = Entry(
            seq=self.next_seq,
            time=log.stamp(visit.time),
            actor=visit.actor.id,
            actor_name=visit.actor.name,
            origin=origin or visit.id,
            command=command,
            round=table.round,
            text=card.text,
            rolls=[_logged(roll) for roll in rolls],
            result=dict(card.facts),
        )
        entry.update(links | ({"hidden": True} if card.private else {}))  # type: ignore[typeddict-item]
        readers = [visit.actor.id, *table.gms, *readers]
        self.statements.append(log.append(visit.table_id, table.sessions_played, visit.id, entry, readers))
        self.stored = self.stored._replace(seq=entry["seq"], active=visit.time)

    def _open(self) -> Card:
        seeds = self._dealer.seeds()
        self.statements.append(tables.save_seeds(self.visit.table_id, seeds))
        self.stored = self.stored._replace(seeds=seeds, seq=0)
        promise = seed_hash(seeds.public)
        return Card([small(f"Dice seed's hash: {promise}")], facts={"seed_hash": promise})

    def _close(self) -> Card:
        assert self.stored.seeds is not None
        seed, table_id = self.stored.seeds.public.hex(), self.visit.table_id
        self.statements += [
            tables.drop_seeds(table_id),
            tables.drop_steps(table_id),
            offers.drop_all(table_id),
        ]
        self.stored = self.stored._replace(seeds=None)
        return Card([small(f"Dice seed: {seed}")], facts={"seed": seed})


def _logged(roll: Roll) -> LoggedRoll:
    return LoggedRoll(
        label=roll.label,
        sides=roll.sides,
        faces=list(roll.faces),
        rerolls=list(roll.rerolls),
        owner=roll.owner,
    )
