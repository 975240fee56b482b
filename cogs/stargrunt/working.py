"""How Stargrunt's dice are written: each with the reasons for its size."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from bot.replies.markup import bold, small
from cogs.shared.dice import faces, modifiers, percent
from rules.core.text import listed
from rules.dice.ladder import Success
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import Blast, Casualty, HitDice, Volley, harm
from rules.stargrunt.combat.contest import Contest, Contested, Die
from rules.stargrunt.combat.penetration import Glance, Penetration, Pierce, Pierced
from rules.stargrunt.morale.trials import Trial, Tried
from rules.stargrunt.movement import Advance, inches


def sized(die: Die) -> str:
    """As in "d8 Regular, +1 in position, +1 hasn't moved → d12"."""
    base = f"d{die.base} {die.source}".strip()
    if not die.shifts:
        return base
    beyond = f" and {abs(die.overflow)} beyond" * bool(die.overflow)
    return f"{', '.join([base, *modifiers(die.shifts)])} → d{die.sides}{beyond}"


def measured(distance: float) -> str:
    return f"{distance:g}″"


def _hurdle(test: Trial) -> str:
    return f"{sized(test.die)} · {', '.join([f'LV {test.lv}', *modifiers(test.threats)])}"


def trial_line(test: Trial) -> str:
    return f"{test.die.purpose.capitalize()} must beat {test.target} · {_hurdle(test)}"


def tried_line(tried: Tried, result: str = "") -> str:
    test, result = tried.trial, result or ("passed" if tried.passed else "failed")
    return f"{test.die.purpose.capitalize()} {bold(tried.face)} against {test.target}, {result} · {_hurdle(test)}"


def _dice_lines(contest: Contest, attack: str = "", defence: str = "") -> list[str]:
    return [
        f"Attack {attack}· {' · '.join(map(sized, contest.dice))}",
        f"Against {defence}· {sized(contest.against)}",
    ]


def contest_lines(contest: Contest) -> list[str]:
    return [*_dice_lines(contest), chances_line(contest)]


def chances_line(contest: Contest) -> str:
    chances = odds.of_success(contest)
    return small(f"These dice: minor {percent(chances['minor'])}, major {percent(chances['major'])}")


def contested_lines(contested: Contested | None) -> list[str]:
    if contested is None:
        return []
    attack, defence = (f"{bold(faces(rolled))} " for rolled in (contested.faces, [contested.against]))
    return _dice_lines(contested.contest, attack, defence)


def advance_lines(advance: Advance | None) -> list[str]:
    if advance is None or not advance.faces:
        return []
    needed = "" if advance.distance is None else f", needing {measured(advance.distance)}"
    return [
        f"Combat move {bold(measured(inches(advance.faces)))}{needed} · d{advance.sides} {faces(advance.faces)} × 2"
    ]


def toll(casualties: Iterable[Casualty]) -> str:
    """As in "1 dead and 2 wounded"."""
    counts = sorted(Counter(casualty.health for casualty in casualties).items())
    return listed(f"{count} {health}" for health, count in counts) or "nobody hurt"


def named(casualties: Iterable[Casualty]) -> str:
    """As in "Dead: trooper 3 · Wounded: leader 1, trooper 7"."""
    groups = groupby(sorted(casualties, key=attrgetter("health")), attrgetter("health"))
    return " · ".join(f"{bold(health.title())}: {', '.join(who for who, _ in group)}" for health, group in groups)


def blow_line(blow: HitDice) -> str:
    return f"Impact {sized(blow.impact)} · armor {sized(blow.armor)}"


def volley_lines(volley: Volley | None) -> list[str]:
    if volley is None:
        return []
    whole, remainder = divmod(volley.total, volley.sides)
    extra = f", then [{volley.remainder_roll}], needing {remainder} or less" if remainder else ""
    lines = [f"Hits {bold(len(volley.hits))} · {volley.total} ÷ {volley.sides} = {whole}{extra}"]
    rolled = [
        f"[{impact}] vs [{armor}] {harm(impact, armor).replace('none', 'saved')}" for impact, armor in volley.hits
    ]
    if volley.picks and volley.exposed > 1:
        rolled.append(f"who falls: d{volley.exposed} {faces(volley.picks)}")
    if rolled:
        lines += [small(blow_line(volley.blow)), small(" · ".join(rolled))]
    return [*lines, named(volley.casualties)] if volley.casualties else lines


def blast_lines(blast: Blast | None, who: str) -> list[str]:
    if blast is None:
        return []
    lines = [f"{who} must each beat {blast.force} · armor d{blast.sides} {faces(blast.saves)}"]
    if blast.casualties:
        lines.append(f"{named(blast.casualties)} · d6 {faces(blast.fates)}")
    return lines


def pierce_line(pierce: Pierce) -> str:
    return f"Impact {_impact(pierce)} · armor {_armor(pierce)}"


def _impact(pierce: Pierce, rolled: str = "") -> str:
    return f"{sized(pierce.impact)}{rolled}" + f" × class {pierce.weapon_class}" * (pierce.weapon_class > 1)


def _armor(pierce: Pierce, rolled: str = "") -> str:
    return (
        f"d{pierce.armor_die} {pierce.where}{rolled} {'×' if pierce.armor_class else 'at'} class {pierce.armor_class}"
    )


def pierced_lines(pierced: Pierced) -> list[str]:
    pierce, doubled = pierced.pierce, " × 2 major" * (pierced.success == "major")
    return [
        f"Impact {bold(pierced.impact)} · {_impact(pierce, f' [{pierced.impact_face}]')}{doubled}",
        f"Armor {bold(pierced.armor)} · {_armor(pierce, f' [{pierced.armor_face}]')}",
    ]


def penetration_lines(penetration: Penetration | None) -> list[str]:
    if penetration is None:
        return []
    glance = [_glance_line(penetration.glance, penetration.pierced.impact)] if penetration.glance else []
    return [*pierced_lines(penetration.pierced), *glance, *blast_lines(penetration.crew, "Crew")]


def _glance_line(glance: Glance, impact: int) -> str:
    line = f"No penetration: {bold(glance.knock)} · d6 [{glance.face}]"
    if glance.suspension is None:
        return line
    sides, face = glance.suspension
    return f"{line}, then impact {impact} against suspension d{sides} [{face}]"


def verdict(success: Success, effect: Volley | Penetration | None) -> str:
    """As in "Major: 1 dead."."""
    if success == "none":
        return "No result."
    match effect:
        case Volley():
            result = toll(effect.casualties) if effect.casualties else "suppressed, with nobody hurt"
        case Penetration(glance=Glance(knock=knock)):
            result = knock if knock in ("immobilised", "systems out") else "armor holds"
        case Penetration():
            result = effect.hull
        case None:
            result = "suppressed"
    return f"{success.capitalize()}: {result}."
