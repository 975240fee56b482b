"""A turn or a round that the bot has played, as a report: what came of it, then each step."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from bot.app.turns import reports
from bot.app.turns.computer import ComputersTurn, RoundPlayed
from bot.replies.card import Accent, Card, ReplayOf, describe
from bot.replies.deeds import Harm, Move, Recap, Score, Strike
from bot.replies.fitting import clipped, size
from bot.replies.markup import bold, italic, who
from cogs.shared.map_picture import drawing
from cogs.shared.wording import applying, side_does
from cogs.turns.cards import course
from cogs.turns.intent import intent
from rules.core.people import UserId
from rules.core.text import counted, listed
from rules.engine.view import TableView

_VERBS: dict[Harm, str] = {"out": "knocks out", "hurt": "hits", "suppressed": "suppresses"}  # the worst first
_PLAYED_BY = {"computer": "{} has played.", "plan": "Played from {}'s plan.", "rookie": "The rookie has played for {}."}
ROUND_ROOM = 1500  # characters


@describe.register
def _computers_turn(turn: ComputersTurn, view: TableView) -> Card:
    whose = view.battle.side_of(turn.player.id) if view.battle else None
    steps = list(_reported(turn.steps))
    report = reports.merged(steps) or Card()
    strikes = [deed for deed in report.deeds if isinstance(deed, Strike)]
    questions = [line for card in steps if card.pings for line in card.working if line not in card.details]
    upshot = _upshot(report, turn.player.id, view)
    aim = intent(turn.steps, turn.player.id, view) if turn.by == "computer" else ""
    return report.but(
        lines=[*applying((aim, italic(aim))), *report.lines],
        headline=side_does(view, whose, upshot) if whose else f"{who(turn.player)} {upshot}",
        working=[*questions, _PLAYED_BY[turn.by].format(who(turn.player))],
        details=(),
        abridged=bool(report.working),
        accent=Accent.WAITING if report.pings else _accent(strikes),
        drawing=drawing(view) if view.battle else report.drawing,
    )


@describe.register
def _round_played(played: RoundPlayed, view: TableView) -> Card:
    """A line for each move, attack and score, or if those are too many, only for harm and scores."""
    steps = [step.but(lines=list(dict.fromkeys([*step.lines[:1], *_scores(step)]))) for step in _reported(played.steps)]
    report = Card().followed_by(steps)
    strikes = [deed for deed in report.deeds if isinstance(deed, Strike)]
    weighty = [line for step in steps if _harms(step) or _scores(step) for line in step.lines]
    lines = report.lines if size(report.lines) <= ROUND_ROOM else clipped(weighty, ROUND_ROOM, "Details has the rest.")
    fallen = list(dict.fromkeys(strike.target for strike in strikes if strike.harm == "out"))
    hits = sum(strike.harm != "none" for strike in strikes)
    upshot = f"{listed(fallen, most=3)} knocked out" if fallen else counted(hits, "hit") if hits else "nobody is hit"
    return Card(
        lines or ["Nothing that both sides could see."],
        headline=f"Round {played.number}: {upshot}",
        working=applying((view.fogged, "This is what both sides saw. Your panel has what yours did.")),
        abridged=bool(report.working),
        entries=report.entries,
        accent=_accent(strikes),
        drawing=ReplayOf(view.battle.id, played.first_entry) if view.battle else None,
    )


def _reported(steps: Sequence[Card]) -> Iterator[Card]:
    """The steps as lines of the report. Of quiet ones only the moves are told, with a piece's legs as one."""
    fresh = (card for card in steps if not any(isinstance(deed, Recap) for deed in card.deeds))
    for quiet, run in groupby(fresh, attrgetter("quiet")):
        if not quiet:
            yield from map(_as_lines, run)
            continue
        legs = (it for step in run for it in step.deeds if isinstance(it, Move) and (it.hexes[1:] or it.arrives))
        for name, own in groupby(legs, attrgetter("name")):
            move = Move(name, [place for leg in own for place in leg.hexes])
            way = f"from {course(move.hexes)}" if move.hexes[1:] else f"to {move.hexes[0]}"
            yield Card([f"{name} moves {way}."], deeds=[move])


def _as_lines(step: Card) -> Card:
    """Only harm and questions stay in bold."""
    first = bold(step.headline) if step.pings or _harms(step) else f"{step.headline}."
    return step.but(headline="", lines=[first, *step.lines]) if step.headline else step


def _scores(step: Card) -> list[str]:
    return [f"{deed.words}." for deed in step.deeds if isinstance(deed, Score)]


def _harms(step: Card) -> bool:
    return any(isinstance(deed, Strike) and deed.harm != "none" for deed in step.deeds)


def _upshot(report: Card, computer: UserId, view: TableView) -> str:
    """What follows the side's name, as in "knocks out Hunter 3, losing Jäger 1"."""
    strikes = [deed for deed in report.deeds if isinstance(deed, Strike)]
    dealt = [strike for strike in strikes if strike.owner != computer]
    harms = (f"{verb} {names}" for harm, verb in _VERBS.items() if (names := _names(dealt, harm)))
    movers = _few(deed.name for deed in report.deeds if isinstance(deed, Move))
    lost = _names((strike for strike in strikes if strike.owner == computer), "out")
    if harm := next(harms, None):
        return f"{harm}, losing {lost}" if lost else harm
    if lost:
        return f"loses {lost}"
    if report.pings:
        return "waits for an answer"
    if dealt:
        return "attacks, to no effect"
    if movers:
        return f"moves {movers}"
    return "takes a turn" if report.lines else "acts out of sight" if view.fogged else "stays put"


def _names(strikes: Iterable[Strike], harm: Harm) -> str:
    return _few(strike.target for strike in strikes if strike.harm == harm)


def _few(names: Iterable[str]) -> str:
    return listed(dict.fromkeys(names), most=2)


def _accent(strikes: Sequence[Strike]) -> Accent:
    harms = {strike.harm for strike in strikes} - {"none"}
    return Accent.LOSS if "out" in harms else Accent.HARM if harms else Accent.PLAIN
