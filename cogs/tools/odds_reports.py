"""Formats odds as text, and as a chart of the same figures."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bot.pictures.charts import Bar, Section
from bot.replies.card import Card
from bot.replies.markup import bold, number
from cogs.shared.dice import attempted, chance_line, percent
from cogs.shared.wording import own_words
from rules.core.text import counted
from rules.dice.expressions import Pool, Silhouette, Sum
from rules.dice.ladder import Success
from rules.dice.silhouette import MAX_POOL, Attempt
from rules.odds.query import OddsQuery
from rules.odds.sums import MAX_KEPT, rerolled_term
from rules.odds.tally import Band
from rules.odds.totals import Prospect, TotalOdds

_SUCCESS: dict[Success, str] = {"major": "major success", "minor": "minor success", "none": "no result"}


class Report(NamedTuple):
    """A roll's odds in words, and the same figures for its chart."""

    card: Card
    sections: list[Section]


def title(query: OddsQuery) -> str:
    kind = {Sum: "Sum ", Pool: "Stargrunt "}.get(type(query.roll), "")
    return f"{kind}{query.roll}" + (f" against {query.against}" if query.against else "")


def pool(
    query: OddsQuery, chips: int, plain: Mapping[Success, Fraction], rerolled: Mapping[Success, Fraction]
) -> Report:
    lines, notes = [chance_line(_SUCCESS[outcome], chance) for outcome, chance in plain.items()], []
    plans = {"As rolled": plain}
    if chips:
        heading = f"With {counted(chips, 're-roll')}"
        plans[heading] = rerolled
        lines.append(f"{heading}: " + " · ".join(f"{bold(percent(rerolled[key]))} {_SUCCESS[key]}" for key in plain))
        notes.append("Each re-roll costs a chip, and goes to your biggest die that has failed.")
    sections = [
        Section(heading, [_bar(_SUCCESS[key], chance, success=key != "none") for key, chance in chances.items()])
        for heading, chances in plans.items()
    ]
    return Report(_card(query, f"{percent(1 - plain['none'])} to succeed", lines, notes), sections)


def totals(query: OddsQuery, chips: int, odds: TotalOdds) -> Report:
    plans = {counted(chips, "extra die", "extra dice"): odds.bought, counted(chips, "re-roll"): odds.rerolled}
    helped = {name: prospect for name, prospect in plans.items() if prospect}
    average = f"{float(odds.average):z.1f}".replace("-", "−")
    fumble = [] if odds.fumble is None else [f"Fumble {bold(percent(odds.fumble))}, which totals 0"]
    success, draw = odds.plain.success, odds.draw
    if success is None or draw is None:
        outcome, lines, notes = f"averages {average}", fumble, _table(odds, helped)
        sections = [_spread(odds)]
    else:
        outcomes = {"success": success, "draw": draw, "failure": 1 - success - draw}
        better = {name: prospect.success or Fraction() for name, prospect in helped.items()}
        outcome, notes = f"{percent(success)} to succeed", _table(odds, {})
        lines = [chance_line(name, chance) for name, chance in outcomes.items()]
        lines.append(" · ".join([*fumble, f"Average {average}"]))
        lines += [f"With {name}: {bold(percent(chance))} to succeed" for name, chance in better.items()]
        if odds.rerolled and success < 1:
            lines[-1] += f", and {percent(success)} of the time you spend nothing"
        bars = [_bar(name, chance, success=True) for name, chance in ({"as rolled": success} | better).items()]
        sections = [Section("Chance to succeed", bars), _spread(odds)]
    return Report(_card(query, outcome, lines, notes + (_chip_notes(query, odds) if chips else [])), sections)


def _card(query: OddsQuery, outcome: str, lines: list[str], notes: list[str]) -> Card:
    skills = []
    for skill in query.skills:
        assert query.piece and isinstance(skill.dice, Attempt)
        skills.append(f"{query.piece.name}'s {skill.reading} · {attempted(skill.dice)}")
    return Card(headline=f"{title(query)}: {outcome}", lines=[*own_words(query.label), *skills, *lines], working=notes)


def _table(odds: TotalOdds, helped: Mapping[str, Prospect]) -> list[str]:
    columns = ["exactly", "or more", *(f"or more with {name}" for name in helped)]
    lines = [f"{bold(_scale(odds))}: {' · '.join(columns)}"]
    reaching = zip(*(prospect.at_least for prospect in (odds.plain, *helped.values())), strict=True)
    for band, chances in zip(odds.bands, reaching, strict=True):
        lines.append(f"{bold(_span(band))}: {' · '.join(map(percent, (band.chance, *chances)))}")
    return lines


def _spread(odds: TotalOdds) -> Section:
    needed, likeliest = odds.needed, max(band.chance for band in odds.bands)
    bars = [
        Bar(
            _span(band),
            band.chance / likeliest,
            (percent(band.chance), percent(reaching)),
            success=needed is not None and band.low >= needed,
        )
        for band, reaching in zip(odds.bands, odds.plain.at_least, strict=True)
    ]
    heading = _scale(odds) + ("" if needed is None else f" ({needed}+ succeeds)")
    return Section(heading, bars, ("exactly", "or more"))


def _chip_notes(query: OddsQuery, odds: TotalOdds) -> list[str]:
    policy = f"one at a time until you {'succeed' if query.against else 'reach that total'}"
    if isinstance(query.against, Silhouette | Sum):
        policy += ", with the opposing roll known"
    if isinstance(query.roll, Silhouette):
        full = [] if odds.bought else [f"A pool holds {MAX_POOL} dice at most, so there is no room for the extra dice."]
        return [f"Each extra die or re-roll costs a chip. Re-rolls go to your lowest die, {policy}.", *full]
    assert isinstance(query.roll, Sum)
    term = rerolled_term(query.roll)
    if term is None:
        return ["I don't work out re-rolls of dice that are subtracted or that keep their lowest."]
    if odds.rerolled is None:
        return [f"I work out re-rolls only of dice that add up to {MAX_KEPT:,} or less."]
    return [f"Chips add no dice to a sum. Each buys a re-roll of your lowest d{term.sides}, {policy}."]


def _bar(label: str, chance: Fraction, *, success: bool) -> Bar:
    return Bar(label, chance, [percent(chance)], success=success)


def _scale(odds: TotalOdds) -> str:
    return "Margin" if odds.margins else "Total"


def _span(band: Band) -> str:
    return number(band.low) if band.low == band.high else f"{number(band.low)} to {number(band.high)}"
