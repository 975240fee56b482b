"""The verdict, casualties and colour that head the card of a Stargrunt attack."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from bot.replies.card import Accent
from bot.replies.deeds import Harm, Strike
from bot.replies.markup import bold
from rules.core.text import listed
from rules.dice.ladder import Success
from rules.engine.view import TableView
from rules.stargrunt.combat.casualties import Casualty, Volley
from rules.stargrunt.combat.penetration import Glance, Penetration
from rules.stargrunt.models.unit import Confidence, Unit


def toll(casualties: Iterable[Casualty]) -> str:
    """As in "1 dead and 2 wounded"."""
    counts = sorted(Counter(casualty.health for casualty in casualties).items())
    return listed(f"{count} {health}" for health, count in counts) or "nobody hurt"


def named(casualties: Iterable[Casualty]) -> list[str]:
    """As in "Dead: trooper 3" and "Wounded: leader 1, trooper 7"."""
    groups = groupby(sorted(casualties, key=attrgetter("health")), attrgetter("health"))
    return [f"{bold(f'{health.title()}:')} {', '.join(who for who, _ in group)}" for health, group in groups]


def fallen(effect: Volley | Penetration | None) -> Sequence[Casualty]:
    holder = effect.crew if isinstance(effect, Penetration) else effect
    return holder.casualties if holder else ()


def strike(target: Unit, accent: Accent, effect: Volley | Penetration | None, view: TableView) -> Strike:
    """An attack as a report sums it up, given the colour of its verdict."""
    if accent is Accent.FAILURE:
        return Strike.on(target)
    hurt = accent is Accent.LOSS or isinstance(effect, Penetration)
    harm: Harm = "out" if view.pieces.get(target.id, target).out_of_action else "hurt" if hurt else "suppressed"
    return Strike.on(target, harm)


def verdict(success: Success, effect: Volley | Penetration | None) -> tuple[str, Accent]:
    """As in "1 dead", "suppressed" or "armor holds"."""
    match effect:
        case _ if success == "none":
            return "no result", Accent.FAILURE
        case Volley(casualties=casualties) if casualties:
            return toll(casualties), Accent.LOSS
        case Penetration(glance=Glance(knock="immobilised" | "systems out" as knock)):
            return knock, Accent.HARM
        case Penetration(glance=Glance()):
            return "armor holds", Accent.FAILURE
        case Penetration():
            return effect.hull, Accent.LOSS
    return "suppressed", Accent.HARM


def rise(was: Confidence, now: Confidence) -> str:
    """As in "stays Steady", or "rises from Steady to Confident"."""
    return f"stays {now}" if now == was else f"rises from {was} to {bold(now)}"
