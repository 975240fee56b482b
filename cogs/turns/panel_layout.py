"""Lays out the panel: a private card with a side's picture, and its legal orders as menus and buttons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.app.post.sittings import Sitting
from bot.replies.card import MAX_OPTIONS, Card, CardButton, Control, FormField, Menu, told_apart
from cogs.shared.sheets import whereabouts
from cogs.turns.choices import (
    ATTACK,
    BUTTON,
    GET_OUT,
    LAST,
    MAIN_BUTTON,
    MORE,
    MOVE,
    PLACE,
    Caption,
    HexForm,
    UnitPanel,
    facing_field,
    framed,
    prompt,
    unit_panel,
)
from cogs.turns.menus import STAY, Entry, Menus
from cogs.turns.panel_text import BEING_PLAYED, HANDED_OVER, forces_text, panel_text, picture, pictured
from cogs.turns.sitting import in_sitting
from cogs.turns.waits import waits_for_computer, waits_for_plans
from rules.actions.maps import PlaceCommand
from rules.battles.deployment import Deployment
from rules.battles.plans.draft import Draft, may_plan, sealed_plan
from rules.computer.hints import offers_hint
from rules.core.piece import Piece
from rules.engine.orders.listing import Turn
from rules.engine.request import Request

_PLACES = (MOVE, PLACE, GET_OUT)
_FORCES = "Forces"
OPENS_TOPIC = ">"  # how an option of More… that opens a topic begins


class PanelRequests(NamedTuple):
    """What a panel's controls ask for. Each control changes a field or two of one of these."""

    here: Request  # opens this panel again
    tap: Request  # gives the order that is its `pick`
    other_hex: Request
    hint: Request


def lay_out(turn: Turn, requests: PanelRequests, topic: str, page: int, sitting: Sitting) -> Card:
    view, here = turn.view, requests.here
    if not isinstance(view, Draft) and waits_for_plans(view):
        return BEING_PLAYED.but(controls=[_refresh(here)], private=True)
    if not turn.due and waits_for_computer(view):
        return HANDED_OVER.but(controls=[_refresh(here)], private=True)
    if topic == _FORCES and view.map:
        return forces_text(turn).but(controls=[CardButton("Back", here)], private=True)
    return in_sitting(framed(view, _with_orders(turn, requests, topic, page, sitting), turn), view, sitting)


def _with_orders(turn: Turn, requests: PanelRequests, topic: str, page: int, sitting: Sitting) -> Card:
    view, news = turn.view, sitting.news
    here, tap = requests.here, requests.tap
    menus, about = Menus(turn), about_unit(turn)
    asked = prompt(turn.decision, view, turn.unit) if turn.decision else None
    if topic == STAY and about.staying_tip:
        about = about._replace(tip=about.staying_tip)
    card = panel_text(turn, asked, about).but(private=True)
    entries = menus.entries(topic)[page * MAX_OPTIONS :]
    if shown := entries[:MAX_OPTIONS]:
        controls: list[Control] = [_menu(topic, tap, shown), CardButton("Back", here)]
        controls += [CardButton("Next page", here.but(topic=topic, page=page + 1))] if entries[MAX_OPTIONS:] else []
        captions = [it.caption for it in shown]
        return card.but(controls=controls, drawing=picture(turn, menus.reach(topic), captions, news))

    # Whoever has chosen to stay has done with the moves.
    places = {name: menus.entries(name) for name in (() if topic == STAY else _PLACES)}
    reach = {place for name, listed in places.items() if listed for place in menus.reach(name)}
    buttons = [(entry, name == MAIN_BUTTON) for name in (BUTTON, MAIN_BUTTON) for entry in menus.entries(name)]
    *menu_rows, more = _menus(menus, tap, places)
    controls = [*menu_rows, Menu("Another unit…", here, "unit", _other_units(turn)), more]
    if about.hex_form and reach:
        controls.append(CardButton("Other hex", requests.other_hex))
    controls += [CardButton(it.caption.text, tap.but(pick=it.key)) for it, main in buttons if not main]
    controls += [CardButton(_FORCES, here.but(topic=_FORCES))] if view.map else []
    controls += [CardButton("Hint", requests.hint)] if offers_hint(turn) else []
    controls += [CardButton(it.caption.text, tap.but(pick=it.key), primary=True) for it, main in buttons if main]
    controls += asked.controls if asked else _way_back(turn, here)
    controls += _to_the_draft(turn, here, sitting)
    return card.but(
        controls=controls,
        working=[f"{it.caption.text}: {it.caption.odds}" for it, _ in buttons if it.caption.odds],
        drawing=picture(turn, reach, [it.caption for listed in places.values() for it in listed], news),
    )


def _menus(menus: Menus, tap: Request, places: Mapping[str, Sequence[Entry]]) -> list[Menu]:
    """Those on the panel's face, with More… last."""
    attacks = menus.entries(ATTACK)
    pages = menus.topics(apart_from=(*_PLACES, ATTACK, MORE, LAST, BUTTON, MAIN_BUTTON))
    pages = [ATTACK, *pages] if attacks[MAX_OPTIONS:] else pages
    foot = [*(Entry(f"{OPENS_TOPIC}{name}", Caption(name)) for name in pages), *menus.entries(LAST)]
    listed_in = {**places, ATTACK: attacks, MORE: [*menus.entries(MORE)[: MAX_OPTIONS - len(foot)], *foot]}
    return told_apart(_menu(name, tap, listed) for name, listed in listed_in.items())


def _menu(name: str, tap: Request, entries: Sequence[Entry]) -> Menu:
    labels = {key: caption.text for key, caption in entries}
    return Menu(name, tap, "pick", labels, notes={key: caption.odds for key, caption in entries if caption.odds})


def _refresh(here: Request) -> CardButton:
    return CardButton("Refresh", here.but(unit="", draft=False))


def _way_back(turn: Turn, here: Request) -> list[CardButton]:
    """For a panel whose unit has nothing to decide."""
    drafting = isinstance(turn.view, Draft)
    if turn.due:
        return [CardButton("Back to the plan" if drafting else "Take turn", here.but(unit=""), primary=True)]
    return [] if drafting else [_refresh(here)]


def _to_the_draft(turn: Turn, here: Request, sitting: Sitting) -> list[CardButton]:
    """For somebody who waits, or whose turn has come with their plan unsent or stopped."""
    view, opening, begun = turn.view, here.but(unit="", draft=True), sitting.jottings.draft
    if isinstance(view, Draft) or not may_plan(view):
        return []
    if (sealed := sealed_plan(view)) and not sealed.stopped:
        return [CardButton("Change orders", opening)]
    if not turn.due:
        return [CardButton("Plan ahead", opening, primary=True)]
    return [CardButton("Your plan", opening)] if sealed or (begun and begun.round == view.round) else []


def _other_units(turn: Turn) -> dict[str, str]:
    view = pictured(turn)

    def state(unit: Piece) -> str:
        return "ready" if unit.id in turn.ready else "done" if unit.id in view.turns.done else "not its turn"

    others = (
        unit for unit in turn.units if unit is not turn.unit and turn.units[1:] and (turn.ready or not view.imagined)
    )
    return {unit.id: f"{unit.name} · {whereabouts(unit, view)}{state(unit)}" for unit in others}


def about_unit(turn: Turn) -> UnitPanel:
    if turn.unit and isinstance(turn.decision, Deployment):
        fields = [FormField("Hex", "hex", hint="Any inside the white line", required=True), *facing_field(turn.unit)]
        return UnitPanel(hex_form=HexForm(PlaceCommand(piece=turn.unit.ref, hex=""), fields))
    about = unit_panel(turn.unit, turn.view) if turn.unit and turn.view.round else UnitPanel()
    return about if turn.decision else about._replace(hex_form=None)
