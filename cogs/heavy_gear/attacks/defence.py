"""An attack that waits for its target's defence: its cards, and how a panel offers the defence."""

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import bold, code, player
from cogs.heavy_gear.attacks.combat import how_fired, line_of_fire
from cogs.heavy_gear.panel.captions import likely_total
from cogs.shared.wording import sentence
from cogs.turns.choices import BUTTON, Caption, chance_to, offered, prompt
from rules.actions.settings import AUTO_DEFEND
from rules.core.piece import Piece
from rules.dice import chances
from rules.engine.checks import Stake
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.defence import braced, defence
from rules.heavy_gear.combat.defending import DefencePlan, DefenceWanted, Defend, Hazard
from rules.heavy_gear.combat.waiting import CalledOff, CancelAttack, Declared, IncomingFromTheFog, PendingDefence
from rules.heavy_gear.command import points
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter


@describe.register
def _declared(declared: Declared, view: TableView) -> Card:
    shot = declared.shot
    card = _defence_wanted(view, shot.attacker.name, how_fired(shot), shot.target, declared.id, declared.means)
    return card.but(working=[*line_of_fire(view, shot), *card.working])


@describe.register
def _incoming(incoming: IncomingFromTheFog, view: TableView) -> Card:
    weapon = sentence(incoming.weapon)
    return _defence_wanted(view, "Something unseen", weapon, incoming.target, incoming.id, incoming.means)


def defence_words(defend: Defend, view: TableView) -> str:
    price = "a point" if (count := points.defence_price(view)) == 1 else f"{count} points"
    bonus = rules_of(view).command.defence_bonus
    point = f"Defend with {price}" if points.buys_dice(view) else f"Defend at +{bonus}, for {price}"
    return "Defend with a chip" if defend.chips else point if defend.points else "Defend"


@describe.register
def _hazard_waits(wanted: DefenceWanted, view: TableView) -> Card:
    card = _defence_wanted(view, wanted.source, f"Threshold {wanted.threshold}", wanted.target, wanted.id, wanted.means)
    # Several can share a card, whose buttons must then outlast the first answer.
    shared = len(view.waiting(Hazard)) > 1
    buttons = [
        button for button in card.controls if isinstance(button, CardButton) and isinstance(button.request, Defend)
    ]
    named = [button._replace(label=f"{wanted.target.name}: {button.label}", once=False) for button in buttons]
    return card.but(controls=named if shared else buttons)


@describe.register
def _hazard(hazard: Hazard, view: TableView) -> Card:
    name = view.pieces[hazard.target].name
    line = f"{bold('Waiting for a defence:')} {hazard.source} → {name}"
    return Card([line], [CardButton(f"Defend {name}", Defend(attack=hazard.id))], accent=Accent.WAITING)


def _defence_wanted(view: TableView, attacker: str, manner: str, target: Fighter, attack: str, means: Stake) -> Card:
    plain = Defend(attack=attack)
    ways = [plain, *([plain.but(chips=1)] if means.chips else []), *([plain.but(points=1)] if means.points else [])]
    buttons = [CardButton(defence_words(way, view), way, primary=way is plain, once=True) for way in ways]
    buttons.append(CardButton("Cancel", CancelAttack(attack=attack), once=True))
    return Card(
        headline=f"{attacker} attacks {target.name}",
        lines=[f"{player(view, target.owner or '')}, how do you defend?"],
        working=[
            f"{manner}. Nothing is rolled until you answer.",
            f"{code('/orders defend') if view.kept else f'The {code(AUTO_DEFEND)} setting'} stops me asking.",
        ],
        controls=buttons,
        accent=Accent.WAITING,
        facts={"waiting": True},
        pings=[target.owner] if target.owner else [],
    )


@describe.register
def _pending(pending: PendingDefence, view: TableView) -> Card:
    attacker, target = view.pieces.get(pending.attacker), view.pieces[pending.target]
    name = attacker.name if attacker else "something unseen"
    buttons = [
        CardButton(f"Defend {target.name}", Defend(attack=pending.id)),
        CardButton(f"Cancel {name}'s attack", CancelAttack(attack=pending.id)),
    ]
    return Card([f"{bold('Waiting for a defence:')} {name} → {target.name}"], buttons, accent=Accent.WAITING)


@describe.register
def _called_off(off: CalledOff, view: TableView) -> Card:
    headline = f"{off.attacker.name if off.attacker else 'Something unseen'} holds fire against {off.target.name}"
    why = f"{off.why}. " if off.why else ""
    return Card([f"{why}Nothing is spent."], headline=headline, accent=Accent.FAILURE)


@prompt.register
def _defence_prompt(pending: PendingDefence, view: TableView, unit: Piece | None) -> Card:
    attacker = view.pieces.get(pending.attacker)
    name = attacker.name if attacker else "Something unseen"
    return Card(["Nothing is rolled until you answer."], headline=f"{name} attacks {view.pieces[pending.target].name}")


@prompt.register
def _hazard_prompt(hazard: Hazard, view: TableView, unit: Piece | None) -> Card:
    headline = f"{hazard.source} attacks {view.pieces[hazard.target].name}"
    return Card([f"The defence must reach {hazard.threshold}."], headline=headline)


def _defending(defend: Defend, plan: DefencePlan, view: TableView) -> Caption:
    """A view holds neither the attack's dice nor its arc, so the odds are of the defence alone, from the front."""
    words, target = defence_words(defend, view), plan.target.this_turn(braced=1) if plan.brace else plan.target
    if not (attempt := defence(view, target)):
        return Caption(words)
    dice = prospects.pool(view, target, braced(view, target, attempt), plan.stake)
    if isinstance(plan.pending, Hazard):
        odds = chance_to("escape it", chances.to_reach(plan.pending.threshold, *dice), estimate=True)
    else:
        odds = likely_total(chances.totals(*dice), estimate=True)
    return Caption(words, odds)


offered(Defend, BUTTON, _defending)
