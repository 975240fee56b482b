"""Cards for the rolls of /roll and /call."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold, code, number, struck, who
from cogs.shared.dice import faces, modifiers, working
from cogs.shared.wording import own_words
from rules.actions.roll import Rolled, RolledSeveral, RollScore
from rules.actions.throwing import Pooled, Summed, Thrown
from rules.core.piece import Piece
from rules.core.text import counted
from rules.dice.expressions import Term, Threshold, modifiers_of
from rules.dice.ladder import LADDER
from rules.dice.silhouette import MAX_POOL, Check
from rules.engine.view import TableView

_SUCCESS = {"none": "gets no result", "minor": "gets a minor success", "major": "gets a major success"}


def verdict(score: RollScore, resister: Piece | None = None) -> tuple[str, Accent]:
    """What follows the roller's name, as in "succeeds by 2: 6 against 4"."""
    total, target, margin = score.total, score.target, score.margin
    if target is None or margin is None:
        return ("fumbles", Accent.FAILURE) if score.fumble else (f"rolls {number(total)}", Accent.PLAIN)
    if score.success:
        return f"{_SUCCESS[score.success]} against {number(target)}", Accent.of(score.success != "none")
    result = f"succeeds by {margin}" if margin > 0 else f"fails by {-margin}" if margin else "draws"
    whose = f"{resister.name}'s " if resister else ""
    words = f"{'fumbles' if score.fumble else result}: {number(total)} against {whose}{number(target)}"
    return words, Accent.of(margin > 0)


@describe.register
def _rolled(rolled: Rolled, view: TableView) -> Card:
    result, accent = verdict(rolled.score, rolled.resister)
    return Card(
        headline=f"{_roller(rolled)} {result}",
        lines=own_words(rolled.label),
        working=[f"{rolled.reading} · {_dice(rolled.roll)}", *_opposition(rolled), *_hints(rolled, view)],
        accent=accent,
        facts=_facts(rolled),
    )


@describe.register
def _several(several: RolledSeveral, view: TableView) -> Card:
    rolls, first = several.rolls, several.rolls[0]
    group, labels = len(set(map(_roller, rolls))) > 1, {rolled.label for rolled in rolls}
    lines, dice = own_words(first.label) if len(labels) == 1 else [], []
    for place, rolled in enumerate(rolls, start=1):
        name = _roller(rolled) if group else f"No. {place}"
        label = own_words(rolled.label) if len(labels) > 1 else []
        lines.append(" ".join([name, bold(verdict(rolled.score)[0]), *label]))
        shares = place > 1 and rolled.resister and rolled.against is rolls[place - 2].against
        dice += [f"{name} · {rolled.reading} · {_dice(rolled.roll)}", *([] if shares else _opposition(rolled))]
    margins = [margin for rolled in rolls if (margin := rolled.score.margin) is not None]
    summary = (
        f": {counted(sum(margin > 0 for margin in margins), 'success', 'successes')}"
        if len(margins) == len(rolls)
        else ""
    )
    what = counted(len(rolls), "roll")
    return Card(
        headline=(f"{what} for the group" if group else f"{_roller(first)} makes {what}") + summary,
        lines=lines,
        working=dice,
        facts={"rolls": [_facts(rolled) | ({"piece": _roller(rolled)} if group else {}) for rolled in rolls]},
    )


def _roller(rolled: Rolled) -> str:
    return rolled.piece.name if rolled.piece else who(rolled.by)


def _facts(rolled: Rolled) -> dict[str, object]:
    score = rolled.score
    facts: dict[str, object] = {"total": score.total, "fumble": score.fumble, "margin": score.margin}
    return facts | ({"outcome": score.success} if score.success else {})


def _opposition(rolled: Rolled) -> list[str]:
    if rolled.against is None or isinstance(rolled.against, Threshold):
        return []
    whose = f"{rolled.resister.name}'s " if rolled.resister else ""
    return [f"Against {whose}{rolled.against_reading} · {_dice(rolled.against)}"]


def _dice(thrown: Thrown) -> str:
    match thrown:
        case Check():
            return working(thrown)
        case Pooled():
            return faces(thrown.faces)
        case Summed():
            terms = "".join(map(_term, thrown.sum.terms, thrown.faces)).removeprefix("+")
            return " ".join([terms, *modifiers(modifiers_of(thrown.sum))])


def _term(term: Term, shown: tuple[int, ...]) -> str:
    """One bracket for each term, so that a hundred dice still fit a message."""
    kept, dropped = (" ".join(map(str, part)) for part in term.split(shown))
    times = f"×{term.times}" if term.times > 1 else ""
    return f"{'−' if term.sign < 0 else '+'}[{kept}{f' {struck(dropped)}' if dropped else ''}]{times}"


def _hints(rolled: Rolled, view: TableView) -> list[str]:
    """For a sum that may have been meant as one of the games' own rolls."""
    dice = rolled.roll.sum if isinstance(rolled.roll, Summed) else None
    if dice is None or any(term != Term(term.number, term.sides) for term in dice.terms):
        return []
    if view.game == "stargrunt" and isinstance(rolled.against, Summed) and all(t.sides in LADDER for t in dice.terms):
        typed = " ".join(f"d{term.sides}" for term in dice.terms for _ in range(min(term.number, 5)))
        wanted = code(f"{typed} vs {rolled.against.sum}")
        return [f"Added up. For Stargrunt, where each die counts by itself, roll {wanted}."]
    if [term.sides for term in dice.terms] == [6] and (level := dice.terms[0].number) <= MAX_POOL:
        typed = f"{level}{dice.modifier:+}" if dice.modifier else str(level)
        return [f"Added up. For Silhouette, where the highest die counts, roll {code(typed)}."]
    return []
