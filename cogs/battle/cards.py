"""A battle's cards: its briefing, its sides, deployment and its end."""

from bot.app.battles.bringing import JoinBattle
from bot.app.battles.starting import Rematch
from bot.replies.card import Accent, Card, CardButton, Control, ReplayOf, describe
from bot.replies.fitting import clipped
from bot.replies.markup import bold, player, side
from cogs.battle.brought import brought_lines
from cogs.battle.missions import goal_lines, in_points, secret_lines
from cogs.house_rules.commands import ShowHouseRules
from cogs.house_rules.wording import for_the_log, in_brief, setting_meaning
from cogs.leagues.refit import refit_buttons
from cogs.leagues.standings import ShowStandings
from cogs.shared.map_picture import drawing, map_in_words, objectives_in_words
from cogs.shared.sheets import at_a_glance
from cogs.shared.wording import applying, if_any, sections, sentence, side_does
from cogs.table.chips import holding
from rules.battles.clock import RESERVE, duration
from rules.battles.deployment import DeploymentNoted, FightingBegan
from rules.battles.ending import BattleEnded
from rules.battles.sides import SideTaken, running_battle
from rules.battles.starting import BattleStarted
from rules.core.piece import Side
from rules.core.text import counted, listed
from rules.engine.chip_rules import chip_rules
from rules.engine.missions.goals import holders
from rules.engine.models.battle import Battle
from rules.engine.models.settings import defaults
from rules.engine.view import TableView

FATES_ROOM = 2500  # characters
_IN_TERMS = ("turns", "fog", "night")  # settings that every briefing states or implies
_WON_BY = {"points": "has more points.", "objectives": "holds more objectives.", "strength": "has more strength left."}
_AWARDED = "The league has given this result."
_LOST_BY = {
    "last standing": "has nothing left in action.",
    "conceded": "concedes.",
    "claimed": "kept the game waiting too long.",
    "abandoned": "ended the session.",
}


def briefing(view: TableView, battle: Battle, *, private: bool = True) -> Card:
    held = holders(view) if view.round else {}
    goals = [f"{goal} ({side(view, whose)})" if (whose := held.get(goal)) else str(goal) for goal in battle.objectives]
    terms = [
        counted(battle.rounds, "round"),
        *applying((view.fogged, "fog of war"), (view.settings.night == "on", "night")),
    ]
    vacant = f"kept for {player(view, battle.invited)}" if battle.invited else "nobody yet"
    sides = [
        f"{bold(side(view, whose))} · {listed(player(view, user) for user in force.players) or vacant}"
        + (f" · brings up to {force.limit:,} points" if force.limit else "")
        for whose, force in battle.forces.items()
    ]
    more = "hold more objectives" if goals else "have more of your strength left"
    aim = f"To win, knock out every enemy, or {more} after round {battle.rounds}."
    if battle.goals:
        aim = f"To win, have more points after round {battle.rounds}, or as many and more of your strength left."
    pictured = [line for line in map_in_words(view) if line != objectives_in_words(battle)]  # they have a line above
    one = "an objective" if battle.goals else "one"
    aim += f" You hold {one} while only your side is in or beside it." if goals else ""
    return Card(
        headline=battle.name,
        lines=sections(
            if_any(battle.briefing),
            [*sides, *applying((goals, f"Objectives: {listed(goals)}"))],
            goal_lines(view, battle),
            secret_lines(view, battle) if private else (),
            _conditions(view, battle),
        ),
        working=[sentence(" · ".join(terms)), aim, *_blemishes(battle), *pictured],
        drawing=drawing(view, key=True),
    )


def _conditions(view: TableView, battle: Battle) -> list[str]:
    """All that somebody should know before taking a side, as its challenger could have stacked it."""
    referees = listed(player(view, gm) for gm in view.running.gms if not battle.side_had(gm) and gm != battle.invited)
    usual = defaults(view.game)
    changed = [
        setting_meaning(name, str(value), view.rules)
        for name, value in view.settings
        if name not in _IN_TERMS and value != getattr(usual, name)
    ]
    seats = {user: view.seat(user) for force in battle.forces.values() for user in force.players}
    starting = chip_rules(view).starting
    stocked = [user for user, seat in seats.items() if seat.chips > starting or seat.bought_dice or seat.points]
    designed = counted(battle.designs, "piece in it is", "pieces in it are")
    designs = f"{designed} not stock" if battle.designs else "every piece in it is stock"
    return applying(
        (battle.author, f"From {player(view, battle.author or '')}'s own file: {designs}."),
        (battle.fixture, f"This is a league game: {battle.fixture and battle.fixture.title}."),
        (battle.umpire, f"A correction needs the agreement of {player(view, battle.umpire or '')}, its organiser."),
        (referees, f"GM: {referees}, who sees both sides and decides corrections."),
        (view.by_rounds, "It goes by rounds: you both plan a whole round, and then it plays itself."),
        (battle.clock, f"Each turn has {duration(battle.clock)}, and each side a reserve of {RESERVE} times that."),
        (battle.paused, "It is paused."),
        (changed, " ".join(changed)),
        *((True, line) for line in in_brief(view.rules, view.game)),
        *((True, holding(view, user)) for user in stocked),
    )


def _blemishes(battle: Battle) -> list[str]:
    return applying((battle.blemishes, f"Played with {battle.blemishes}."))


@describe.register
def _started(started: BattleStarted, view: TableView) -> Card:
    battle = running_battle(view)
    card = briefing(view, battle, private=False)
    rules = [CardButton("House rules", ShowHouseRules())] if in_brief(view.rules, view.game) else []
    teams = [
        CardButton(f"Join {view.side_name(whose)}'s team", JoinBattle(side=whose, battle=battle.id))
        for whose in started.teams
        if not battle.forces[whose].level
    ]
    facts = {"battle": battle.name} | for_the_log(view.rules)
    return card.but(controls=[*teams, *rules], accent=Accent.SUCCESS, facts=facts)


@describe.register
def _side_taken(taken: SideTaken, view: TableView) -> Card:
    return Card(headline=f"{player(view, taken.player)} plays {side(view, taken.side)}", accent=Accent.SUCCESS)


@describe.register
def _deployed(noted: DeploymentNoted, view: TableView) -> Card:
    places = [f"{name} · {at}" for name, at in noted.placed.items()]
    headline = "You have deployed, in secret" if noted.final else "Placed, in secret"
    return Card(places, headline=headline, quiet=True)


@describe.register
def _fighting_began(began: FightingBegan, view: TableView) -> Card:
    lines = applying((view.by_rounds, "Both sides have sent their orders for round 1."))
    return Card(lines, headline="The battle begins", facts={"round": 1})


@describe.register
def _ended(ended: BattleEnded, view: TableView) -> Card:
    battle, final, winner = ended.battle, ended.final, ended.winner
    result = "called off" if ended.why == "called off" or battle.stage == "joining" else "a draw"
    card = Card(
        headline=side_does(final, winner, f"wins {battle.name}") if winner else f"{battle.name}: {result}",
        accent=Accent.of(winner),
        role="end",
        controls=_league_controls(battle),
        facts={
            "winner": winner and final.side_name(winner),
            "rounds": ended.rounds,
            "score": {final.side_name(whose): score.points for whose, score in ended.scores.items()},
            "undos": battle.undos,
            "corrections": battle.corrections,
            **({"hints": battle.hints} if battle.hints else {}),
        },
    )
    if battle.stage != "fighting":
        return card.but(lines=[*(_grounds(ended) if winner or ended.why == "awarded" else ()), "No shot was fired."])
    why = " ".join([*_grounds(ended), f"The battle lasted {counted(ended.rounds, 'round')}."])
    fates = sections(*(_fates(ended, whose) for whose in battle.forces))
    brought = (brought_lines(ended, whose) for whose in battle.forces)
    return card.but(
        lines=sections([why, *_blemishes(battle)], clipped(fates, FATES_ROOM, "/log export has the rest."), *brought),
        drawing=ReplayOf(battle.id),
        controls=card.controls or [CardButton("Rematch", Rematch(battle=battle.id), primary=True)],
    )


def _league_controls(battle: Battle) -> list[Control]:
    if (fixture := battle.fixture) is None:
        return []
    refits = refit_buttons(fixture.league) if fixture.campaign else []
    return [*refits, CardButton("Standings", ShowStandings(league=fixture.league))]


def _grounds(ended: BattleEnded) -> list[str]:
    if ended.winner and ended.why in _WON_BY:
        return [side_does(ended.final, ended.winner, _WON_BY[ended.why])]
    if ended.why in _LOST_BY:
        losers = (whose for whose in ended.battle.forces if whose != ended.winner)
        return [side_does(ended.final, whose, _LOST_BY[ended.why]) for whose in losers]
    return applying((ended.why == "even", "Neither side is ahead."), (ended.why == "awarded", _AWARDED))


def _fates(ended: BattleEnded, whose: Side) -> list[str]:
    final, score, force = ended.final, ended.scores[whose], ended.battle.forces[whose]
    parts = [bold(side(final, whose)), listed(player(final, user) for user in force.players)]
    if ended.battle.goals:
        parts.append(in_points(score.points))
    elif ended.battle.objectives:
        parts.append(counted(int(score.points), "objective"))
    pieces = (piece for piece in final.pieces.values() if piece.side == whose)
    return [
        " · ".join([*parts, f"{float(score.strength):.0%} of its strength in action"]),
        *(at_a_glance(piece.after_combat(), final) for piece in pieces),
        *(f"{bold(it.unit.name)} · left in round {it.round}" for it in force.gone),
        *(f"{bold(it.unit.name)} · never came" for it in force.reserves),
    ]
