"""The public cards of kept turns: whose turn it is, reminders, and what a group has done."""

from collections.abc import Sequence

from bot.app.turns.flow import TurnCall
from bot.app.turns.reminders import MAX_REMINDERS, TurnReminder
from bot.replies.card import Accent, Card, describe
from bot.replies.deeds import Recap
from bot.replies.markup import player, side
from cogs.battle.controls import joining_controls, overdue_controls
from cogs.shared.map_picture import close_up, map_in_words
from cogs.shared.wording import applying, sentence, side_does
from cogs.turns.panel import TAKE_TURN
from cogs.turns.waits import round_of
from rules.core.text import listed
from rules.engine.turns.activation import ActivationEnded
from rules.engine.turns.first_move import FirstChosen
from rules.engine.view import TableView
from rules.map.hexes import Hex


@describe.register
def _turn_call(call: TurnCall, view: TableView) -> Card:
    waits = [wait for wait in view.waits if wait.side in call.sides]
    tasks = {wait.task: listed(side(view, it.side) for it in waits if it.task == wait.task) for wait in waits}
    players = listed(dict.fromkeys(player(view, user) for wait in waits for user in wait.players))
    card = Card(
        headline=", and ".join(f"{sides} to {task}" for task, sides in tasks.items()),
        lines=applying((players, f"Over to {players}.")),
        working=applying((view.round, sentence(round_of(view)))),
        controls=[TAKE_TURN],
        accent=Accent.WAITING,
        pings=call.pings,
        role="turn",
    )
    if view.battle and view.battle.stage == "joining":
        line = f"{players}, you are challenged." if players else "Anybody here can take it."
        return card.but(
            headline=f"Who plays {tasks[waits[0].task]}?", lines=[line], controls=joining_controls(view.battle)
        )
    return card


@describe.register
def _reminder(reminder: TurnReminder, view: TableView) -> Card:
    sides = [wait.side for wait in view.waits if set(wait.players) & set(reminder.pings)]
    card, battle = describe(TurnCall(sides, reminder.pings), view), view.battle
    last = reminder.number == MAX_REMINDERS
    between_people = battle and not any(force.level for force in battle.forces.values())
    by_reminders = battle and between_people and battle.stage != "joining" and not battle.clock
    ways_out = overdue_controls(battle) if battle and by_reminders and last and len(view.waits) == 1 else []
    note = "This is the last reminder." if last else f"Reminder {reminder.number} of {MAX_REMINDERS}."
    warning = applying((ways_out, "The other side may now claim the win, or hand this one to the computer."))
    return card.but(
        headline=f"Still waiting: {card.headline}",
        lines=[*card.lines, *warning],
        working=[*card.working, note],
        controls=[*card.controls, *ways_out],
        calls=reminder.pings,
    )


@describe.register
def _activation_ended(ended: ActivationEnded, view: TableView) -> Card:
    if not (moves := ended.moves):
        return _stood_down(ended, view)
    return Card(
        headline=side_does(view, ended.side, "has moved"),
        lines=[f"{move.name}: {course(move.hexes)}" for move in moves],
        working=map_in_words(view),
        details=map_in_words(view),
        deeds=[Recap(ended.side)],
        drawing=close_up(view, [place for move in moves for place in move.hexes]),
    )


def _stood_down(ended: ActivationEnded, view: TableView) -> Card:
    names = listed((unit.name for unit in ended.units), most=5)
    ready = (view.pieces[unit].name for unit in view.turns.group if unit in view.pieces and unit not in view.turns.done)
    rest = "" if ended.group_is_done else listed(ready, most=5)
    done = f"{names} {'are' if ended.units[1:] else 'is'} done"
    headline = done if names else side_does(view, ended.side, "ends the turn")
    return Card(applying((rest, f"Still to act: {rest}.")), headline=headline, quiet=True)


def course(hexes: Sequence[Hex]) -> str:
    start, end = hexes[0], hexes[-1]
    return f"{start} to {end}" if start != end else f"{start} to {max(hexes, key=start.distance)} and back"


@describe.register
def _first_chosen(chosen: FirstChosen, view: TableView) -> Card:
    who_begins = "move first" if chosen.first == chosen.by else f"let {side(view, chosen.first)} move first"
    return Card(headline=side_does(view, chosen.by, f"chooses to {who_begins}"), facts={"first": chosen.first})
