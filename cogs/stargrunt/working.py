"""Stargrunt's working, in sentences: what each die rolled, why it was that size, and what it had to beat."""

from collections.abc import Iterable

from bot.replies.markup import bold
from cogs.shared.dice import modifiers, percent
from cogs.shared.wording import applying
from rules.core.text import counted, listed
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import Blast, Volley
from rules.stargrunt.combat.contest import Contest, Contested
from rules.stargrunt.combat.penetration import Glance, Penetration, Pierced
from rules.stargrunt.models.dice import Die, HitDice, Pierce, harm
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import Trial, Tried
from rules.stargrunt.movement.advance import Advance

_HARM = {"none": "is saved", "wound": "wounds", "kill": "kills"}
_SUCCESS = {"none": "no result", "minor": "a minor success", "major": "a major success"}


def sized(die: Die) -> str:
    """As in "d8 (Regular)", or "d12 (d8 for Regular, +1 in position, +1 hasn't moved)"."""
    if not die.shifts:
        return f"d{die.base} ({die.source})" if die.source else f"d{die.base}"
    base = f"d{die.base} for {die.source}" if die.source else f"d{die.base}"
    spare = applying((die.overflow, f"{counted(abs(die.overflow), 'step')} off the scale"))
    return f"d{die.sides} ({', '.join([base, *modifiers(die.shifts), *spare])})"


def measured(distance: float) -> str:
    return f"{distance:g}″"


def multiplied(multiple: int, why: str = "") -> str:
    """As in ", doubled" or ", times 3". It is empty for a multiple of 1."""
    return "" if multiple == 1 else f", doubled{why}" if multiple == 2 else f", times {multiple}{why}"


def rolls(faces: Iterable[int]) -> str:
    return listed(map(str, faces))


def _to_beat(test: Trial) -> str:
    return f"{test.target} ({', '.join([f'LV {test.lv}', *modifiers(test.threats)])})"


def trial_line(test: Trial) -> str:
    return f"The {test.die.purpose} test must beat {_to_beat(test)} on {sized(test.die)}."


def tried_line(tried: Tried, unit: Unit | None = None) -> str:
    """`unit` says whose test it is, on a card about more than one."""
    test, beats = tried.trial, "beats" if tried.passed else "doesn't beat"
    name = f"{unit.name}'s {test.die.purpose}" if unit else test.die.purpose.capitalize()
    return f"{name} test: {bold(tried.face)} on {sized(test.die)} {beats} {_to_beat(test)}."


def contest_line(contest: Contest, subject: str = "The attack") -> str:
    chances = odds.of_success(contest)
    return (
        f"{subject} rolls {listed(map(sized, contest.dice))} against {sized(contest.against)}: "
        f"{percent(chances['minor'])} for a minor success and {percent(chances['major'])} for a major."
    )


def contested_lines(contested: Contested | None, attacker: str, defender: str) -> list[str]:
    if contested is None:
        return []
    contest = contested.contest
    attack = listed(f"{bold(face)} on {sized(die)}" for face, die in zip(contested.faces, contest.dice, strict=True))
    beating = sum(face > contested.against for face in contested.faces)
    how_many = {0: "No die beats", 1: "One die beats"}.get(beating, f"{beating} dice beat")
    return [
        f"{attacker} rolls {attack}.",
        f"{defender} rolls {bold(contested.against)} on {sized(contest.against)}.",
        f"{how_many} that: {_SUCCESS[contested.success]}.",
    ]


def advance_lines(advance: Advance | None) -> list[str]:
    stopped = ["Mines stop it on the way."] if advance and advance.mined else []
    if advance is None or not advance.faces:
        return stopped
    approach = advance.approach
    needed = "" if approach.distance is None else f" of the {measured(approach.distance)} needed"
    distance = bold(measured(advance.inches))
    dice = f"{rolls(advance.faces)} on d{approach.sides}{multiplied(approach.multiple)}"
    return [f"The combat move is {distance}{needed}: {dice}.", *stopped]


def blow_line(blow: HitDice) -> str:
    return f"Each hit rolls impact {sized(blow.impact)} against armor {sized(blow.armor)}."


def hit_lines(blow: HitDice, hits: Iterable[tuple[int, int]]) -> list[str]:
    harms = (f"{impact} against {armor} {_HARM[harm(impact, armor, blow.kill_multiple)]}" for impact, armor in hits)
    return [f"{blow_line(blow)} {told}."] if (told := "; ".join(harms)) else []


def volley_lines(volley: Volley | None) -> list[str]:
    if volley is None:
        return []
    whole, spare = divmod(volley.total, volley.sides)
    hits = f"They total {volley.total}, and each full {volley.sides} is a hit: {counted(whole, 'hit')}."
    if spare:
        extra = "adds one" if len(volley.hits) > whole else "adds none"
        hits += f" The {spare} left over {extra}, as a d{volley.sides} rolls {volley.remainder_roll}."
    if not volley.hits:
        return [hits]
    picks = f"A d{volley.blow.figures} picks who falls: {rolls(volley.picks)}."
    return [hits, *hit_lines(volley.blow, volley.hits), *applying((volley.picks and volley.blow.figures > 1, picks))]


def blast_lines(blast: Blast | None, who: str) -> list[str]:
    if blast is None or not blast.saves:
        return []
    fates = f"Whoever fails dies on {blast.deadly} or less on d6, or else is wounded: {rolls(blast.fates)}."
    saves = f"{who} must each beat {blast.force} on armor d{blast.sides}, and roll {rolls(blast.saves)}."
    return [saves, *applying((blast.casualties, fates))]


def _impact(pierce: Pierce) -> str:
    times = f" times {pierce.multiple}" if pierce.multiple else f" times class {pierce.weapon_class}"
    return sized(pierce.impact) + (times if (pierce.multiple or pierce.weapon_class) > 1 else "")


def _armor(pierce: Pierce) -> str:
    if not pierce.armor_class:
        return f"d{pierce.armor_die} ({pierce.where}, class 0)"
    return f"d{pierce.armor_die} ({pierce.where}) times class {pierce.armor_class}"


def pierce_line(pierce: Pierce) -> str:
    return f"Impact is {_impact(pierce)}, against armor of {_armor(pierce)}."


def pierced_lines(pierced: Pierced) -> list[str]:
    major = multiplied(pierced.pierce.major_multiple, " for the major success") if pierced.success == "major" else ""
    return [
        f"Impact is {bold(pierced.impact)}: {pierced.impact_face} on {_impact(pierced.pierce)}{major}.",
        f"Armor is {bold(pierced.armor)}: {pierced.armor_face} on {_armor(pierced.pierce)}.",
    ]


def penetration_lines(penetration: Penetration | None) -> list[str]:
    if penetration is None:
        return []
    glance = [_glance_line(penetration.glance, penetration.pierced.impact)] if penetration.glance else []
    return [*pierced_lines(penetration.pierced), *glance, *blast_lines(penetration.crew, "The crew")]


def _glance_line(glance: Glance, impact: int) -> str:
    glancing = f"It doesn't get through, and {glance.face} on d6"
    if glance.suspension is None:
        return f"{glancing} {'knocks the systems out' if glance.knock == 'systems out' else 'does no damage'}."
    sides, face = glance.suspension
    holds = "breaks" if glance.knock == "immobilised" else "holds"
    return f"{glancing} hits the suspension. That rolls {face} on d{sides} against impact {impact}, and {holds}."
