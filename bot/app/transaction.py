"""One call's changes to one table, gathered to be committed together."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from functools import partial
from typing import NamedTuple, TypeVar

from bot.app import reach
from bot.app.caller import Caller
from bot.app.cards import outbox
from bot.app.cards.versions import Version, distinct, replies, versions
from bot.app.controls.long_controls import shortened
from bot.app.pictures import frames
from bot.app.seeds import DiceSource
from bot.app.workers import Worker
from bot.entries import Entry, LoggedRoll
from bot.replies.card import Card, describe
from bot.replies.deeds import Loss, in_brief
from bot.replies.markup import code
from bot.store import log, maps, offers, results, tables
from bot.store.database import Database, Statement
from bot.store.frames import Moment
from bot.store.tables import Seeds, Stored
from rules.battles.ending import BattleEnded
from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Question, Refusal
from rules.dice.source import Roll, seed_hash
from rules.engine.context import ActionContext
from rules.engine.history import History, SavedStep, Step, Timeline, record
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.engine.running import Outcome, perform
from rules.engine.view import TableView
from rules.map.layout import dumped

T = TypeVar("T")
IDLE = timedelta(hours=12)


class Idle(Question):
    """The session has been quiet for so long that a new one may be wanted."""

    def __init__(self) -> None:
        super().__init__("This session has been quiet for over 12 hours. Carry on, or start a new one with new chips?")


class Played(NamedTuple):
    """An action's outcome, with what its card needs for its buttons."""

    outcome: Outcome
    actor: Actor
    origin: str
    rerolls: int = 0


class Transaction:
    """Plays requests on a locked table, and gathers the statements that will store what they did."""

    def __init__(self, dice_source: DiceSource, caller: Caller, stored: Stored) -> None:
        self.caller = caller
        self.stored = stored
        self.statements: list[Statement] = []
        self.timed_out: list[Side] = []  # whose turns the rookie plays in it
        self._dice_source = dice_source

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
        hurried = session and not (session.unhurried or self.table.battle)
        return bool(hurried and active and self.caller.time - active >= IDLE)

    def play(self, request: TableRequest) -> list[Card]:
        """Carry out the caller's request, and return their cards: one, or under fog perhaps two."""
        return self.ready(replies(self.step(request, self.caller.actor), self.caller.actor.id))

    def step(self, request: TableRequest, actor: Actor) -> list[Version]:
        """Carry out anybody's request, and return every version of what happened."""
        caller, before = self.caller, self.stored
        origin, seeds = caller.next_origin, before.seeds or self._dice_source.seeds()
        outcome = perform(request, ActionContext(before.table, actor, origin, self._dice_source.dice(seeds, origin)))
        told = versions(outcome, actor.id, lambda it: describe(Played(it.outcome, actor, origin), it.view))
        if outcome.table.session is None and before.table.session is None:
            if outcome.secret:  # whoever became GM later could read it
                unlogged = Card(working=["With no session, it isn't logged and can't be re-rolled."])
                return _with(told, unlogged) if before.table.early_log else told
            if outcome.rolls and not before.table.early_log and caller.guild_id and caller.reach == "full":
                return self._first_roll(request, outcome, told, seeds)
        if not (before.table.logging or outcome.table.logging):
            return told
        changed = self.save(outcome.table)
        if not before.table.logging:
            self._open(seeds)
        elif not outcome.table.logging:
            told = _with(told, self._close())
        elif before.table.battle and not outcome.table.battle:  # its fog has lifted, so none of it can be undone
            self.statements.append(tables.drop_steps(caller.table_id))
        elif changed or not before.table.battle or before.table.has_stake(actor.id) or actor.automatic:
            # An onlooker's chatter isn't kept, as it would push the players' dice out of reach.
            state = dumped(before.table)[0] if changed else None
            self._keep(record(self.next_seq, origin, actor, request, outcome), state)
        if outcome.table.session and not before.table.session:
            told = _with(told, _promise(seeds, reach.warnings(caller)))
        if bool(before.table.battle) != bool(outcome.table.battle):  # a question belongs to its battle
            self.statements.append(offers.drop_all(caller.table_id))
        if isinstance(outcome.result, BattleEnded):
            self.statements += results.of_ending(caller.table_id, outcome.result)
        self.enter(outcome.command, told, actor)
        self.statements += frames.recorded(self._moment(self.stored.seq), outcome)
        return told

    def ready(self, cards: Iterable[Card]) -> list[Card]:
        """The cards, with their long controls saved in this commit."""
        short = [shortened(card, self.caller) for card in cards]
        self.statements += [statement for _, saving in short for statement in saving]
        return [card for card, _ in short]

    async def in_worker(self, worker: Worker, job: "Callable[[Transaction], T]") -> T:
        """Run a job on a copy of the transaction in another process, and take over what that gathers."""
        result, done = await worker.run(partial(_gathering, job, self))
        self.stored, self.statements, self.caller.origins[:] = done.stored, done.statements, done.caller.origins
        return result

    async def history(self, database: Database) -> History:
        if self.table.session is None or self.stored.seeds is None:
            raise Refusal("No session is running here, so what has been done stands.")
        if self.idle:
            raise Idle
        kept, held = await tables.load_steps(database, self.caller.table_id, self.stored)
        return History(kept, self.table, partial(self._dice_source.dice, self.stored.seeds), held)

    def rewrite(self, history: History, timeline: Timeline, since: int) -> None:
        """Put the timeline in place of the steps from entry `since` on."""
        self.save(history.after(timeline))
        self.statements += frames.rerecorded(self._moment(since), history.present, timeline)
        self.statements.append(tables.drop_steps(self.caller.table_id, since))
        self.statements += [tables.save_step(self.caller.table_id, kept) for kept in timeline.kept()]
        if timeline.steps:
            self._trim(timeline.steps[-1])

    def save(self, table: Table) -> bool:
        """Store the table if it has changed, and say whether it had."""
        if table is self.table or table == self.table:
            return False
        assert not isinstance(table, TableView)
        table_id, (state, held) = self.caller.table_id, dumped(table)
        saving = tables.save(table_id, self.caller.guild_id, state)
        # Only the last state need be written. It takes the first one's place, as later rows refer to the table's.
        first = next((n for n, each in enumerate(self.statements) if each.sql == saving.sql), len(self.statements))
        self.statements[first : first + 1] = [saving]
        new = (hex_map for hex_map in held.values() if hex_map.id not in self.stored.maps)
        self.statements += maps.save_all(table_id, new, self.caller.time)
        self.stored = self.stored._replace(table=table, size=len(state), maps=held)
        return True

    def enter(
        self, command: str, told: list[Version], actor: Actor, *, origin: str | None = None, **links: int
    ) -> None:
        """Log every version of what happened."""
        caller, table, logged = self.caller, self.table, []
        for version in distinct(told):
            entry = Entry(
                seq=self.next_seq,
                time=log.stamp(caller.time),
                actor=actor.id,
                actor_name=actor.name,
                origin=origin or caller.next_origin,
                command=command,
                round=table.round,
                text=version.card.text,
                rolls=[] if "undoes" in links else [_logged(roll) for roll in version.account.outcome.rolls],
                result=dict(version.card.facts),
            )
            entry.update(links | ({"hidden": True} if version.card.private else {}))  # type: ignore[typeddict-item]
            losses = _losses(version) if table.battle and "undoes" not in links else []
            if table.battle and (deeds := in_brief([*version.card.deeds, *losses])):
                entry["deeds"] = deeds
            if table.battle and version.card.private and version.sees_through_fog:
                entry["fogged"] = True
            logged.append((entry, version.readers if told[1:] or version.readers else (actor.id, *table.gms)))
        self.statements += log.append(caller.table_id, table.sessions_played, caller.id, logged)
        self.statements += outbox.news_for_others(told, actor, caller)
        self.stored = self.stored._replace(seq=self.next_seq, active=caller.time)
        caller.origins.append(caller.next_origin)

    def _moment(self, seq: int) -> Moment:
        return Moment(self.caller.table_id, self.table.sessions_played, seq)

    def _first_roll(self, request: TableRequest, outcome: Outcome, told: list[Version], seeds: Seeds) -> list[Version]:
        """Open a log with a roll that was made outside any session."""
        actor, table = self.caller.actor, outcome.table
        self.save(table.but(early_log=True, sessions_played=table.sessions_played + 1))
        self._open(seeds)
        self._keep(record(self.next_seq, self.caller.next_origin, actor, request, outcome), None)
        begun = Card(working=[f"This channel's log begins here. {code('/log show')} reads it."])
        told = _with(told, begun.followed_by([_promise(seeds)]))
        self.enter(outcome.command, told, actor)
        return told

    def _keep(self, step: Step, before: str | None) -> None:
        self.statements.append(tables.save_step(self.caller.table_id, SavedStep(step, before)))
        self._trim(step)

    def _trim(self, latest: Step) -> None:
        """Drop what the latest step puts out of reach, which takes in all that this call's earlier ones did."""
        trimming = tables.trim_steps(self.caller.table_id, latest)
        outdone = {statement.sql for statement in trimming}
        self.statements[:] = [*(each for each in self.statements if each.sql not in outdone), *trimming]

    def _open(self, seeds: Seeds) -> None:
        self.statements.append(tables.save_seeds(self.caller.table_id, seeds))
        self.stored = self.stored._replace(seeds=seeds, seq=0)

    def _close(self) -> Card:
        assert self.stored.seeds is not None
        seed, table_id = self.stored.seeds.public.hex(), self.caller.table_id
        self.statements += [
            tables.drop_seeds(table_id),
            tables.drop_steps(table_id),
            offers.drop_all(table_id),
        ]
        self.stored = self.stored._replace(seeds=None)
        return Card(working=[f"Dice seed: {seed}"], facts={"seed": seed})


def _gathering(job: Callable[[Transaction], T], transaction: Transaction) -> tuple[T, Transaction]:
    return job(transaction), transaction


def _losses(version: Version) -> list[Loss]:
    """Whatever has caused them, be it a shot, a fall or a rout."""
    before, view = version.account.outcome.before.pieces, version.account.view
    fallen = (piece for piece in view.pieces.values() if piece.out_of_action and piece.id in before)
    return [Loss(piece.name) for piece in fallen if not before[piece.id].out_of_action]


def _promise(seeds: Seeds, lines: Sequence[str] = ()) -> Card:
    promise = seed_hash(seeds.public)
    return Card(lines, working=[f"Dice seed's hash: {promise}"], facts={"seed_hash": promise})


def _with(told: list[Version], more: Card) -> list[Version]:
    return [version._replace(card=version.card.followed_by([more])) for version in told]


def _logged(roll: Roll) -> LoggedRoll:
    return LoggedRoll(
        label=roll.label,
        sides=roll.sides,
        faces=list(roll.faces),
        rerolls=list(roll.rerolls),
        owner=roll.owner,
    )
