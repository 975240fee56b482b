"""How squads and vehicles read and look. As on a real table, markers and armor are open to all."""

from bot.replies.markup import bold, small
from cogs.shared.sheets import OTHER_VALUES, Appearance, Box, Sheet, sheet_of
from cogs.shared.wording import applying, gauge, sentence
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import CONFIDENCE, HURTS, U, Unit
from rules.stargrunt.models.weapons import SUPPORT, small_arm, support_weapon

TANK = 3  # the least size of one; a smaller vehicle is drawn as a truck
_FIGURES = {"fit": "●", "stabilised": "◑", "wounded": "◐", "dead": "○", "captured": "◌", "evacuated": "✚"}


def situation(unit: Unit, *, this_round: bool = True) -> list[str]:
    """All that the fighting has done to it and, with `this_round`, what it has done lately."""
    if unit.out_of_action:
        return [unit.out_of_action, *_hurt(unit)]
    markers = applying((unit.suppression, f"suppressed ×{unit.suppression}"), (unit.in_panic, "panicked"))
    return [unit.confidence, *markers, *_strength(unit), *_stance(unit), *(_activity(unit) if this_round else ())]


def _hurt(unit: Unit) -> list[str]:
    return [f"{len(figures)} {hurt}" for hurt in reversed(HURTS) if (figures := unit.who_is(hurt))]


def _strength(unit: Unit) -> list[str]:
    if isinstance(unit, Afv):
        return applying((unit.immobilised, "immobilised"), (unit.systems_out, "systems out"))
    return [f"{len(unit.fit)} fit", *_hurt(unit)]


def _stance(unit: Unit) -> list[str]:
    in_defences = isinstance(unit, Squad) and unit.defences
    return applying(
        (unit.dug_in, "in position"),
        (in_defences, "field defences"),
        (unit.riding, "aboard"),
        (unit.travelling, "travelling"),
        (unit.patients, f"carrying {len(unit.patients)} wounded"),
        (unit.cover != "none" and not in_defences, f"{unit.cover} cover"),
    )


def _activity(unit: Unit) -> list[str]:
    return applying((unit.turn.moved, "has moved"), (unit.turn.actions, f"{counted(unit.turn.actions, 'action')} used"))


def _command(rules: StargruntRules, unit: Unit) -> str:
    return f"Quality d{unit.quality_die(rules)}, {unit.motivation} motivation"


def _extras(rules: StargruntRules, unit: Unit) -> list[str]:
    """What only some units have."""
    shots = unit.missiles_left(rules)
    left = "" if shots is None else f", {shots} left"
    return applying(
        (unit.command != "squad", f"{sentence(unit.command)} command"),
        (unit.sensors != "none", f"{sentence(unit.sensors)} sensors"),
        (unit.missile != "none", f"{sentence(unit.missile)} missiles with {unit.guidance} guidance{left}"),
        (
            unit.artillery != "none",
            f"On call: {unit.artillery_source} {unit.artillery}, {counted(unit.salvo, 'shell')}",
        ),
        (unit.observer, "Artillery observer"),
        (unit.fatigue != "fresh", sentence(unit.fatigue)),
        (unit.dummy, f"Its {'dummies are' if unit.more_dummies else 'dummy is'} in {listed(map(str, unit.dummies))}"),
        (unit.clears_mines, "Clears mines"),
    )


def _roll_call(unit: Unit) -> list[str]:
    groups = {health: unit.who_is(health) for health in ("fit", *reversed(HURTS))}
    return [small(f"{health.title()}: {', '.join(map(unit.called, who))}") for health, who in groups.items() if who]


class UnitSheet(Sheet[U]):
    """What the sheets of Stargrunt's units share."""

    def condition(self, view: TableView) -> list[str]:
        return situation(self.piece)

    def open_lines(self, view: TableView) -> list[str]:
        unit = self.piece
        rules = rules_of(view)
        figures = "".join(_FIGURES[unit.health(figure)] for figure in range(1, unit.figures + 1))
        nerve = gauge(len(CONFIDENCE) - CONFIDENCE.index(unit.confidence), len(CONFIDENCE), len(CONFIDENCE))
        markers = "◆" * unit.suppression + "◇" * (rules.nerve.most_suppression - unit.suppression)
        if isinstance(unit, Afv):
            build, who, damage = f"size {unit.size}, armor {unit.armor}", "crew fit", _strength(unit)
        else:
            build, who, damage = f"armor d{unit.armor_die(rules)}", "fit", []
        state = [unit.out_of_action] if unit.out_of_action else [*damage, *_stance(unit), *_activity(unit)]
        return [
            f"{unit.quality} LV {unit.lv}, {build}",
            f"{figures} {', '.join([bold(f'{len(unit.fit)} {who}'), *_hurt(unit)])}",
            f"{nerve} {bold(unit.confidence)}",
            f"{markers} {bold(f'Suppressed ×{unit.suppression}') if unit.suppression else 'Not suppressed'}",
            *applying((state, sentence(", ".join(state)))),
        ]

    def _particulars(self, rules: StargruntRules) -> list[str]:
        """What ends its private lines."""
        return [*_extras(rules, self.piece), _command(rules, self.piece), *_roll_call(self.piece)]

    def _command_box(self) -> Box:
        state = ["confidence", "suppression"] if self.piece.id else []
        return Box("Command", ["quality", "lv", "motivation", *state], OTHER_VALUES)

    @property
    def _lost(self) -> float:
        return 1 - len(self.piece.fit) / self.piece.figures


class SquadSheet(UnitSheet[Squad]):
    """A squad's card, form and token."""

    def private_lines(self, view: TableView) -> list[str]:
        squad = self.piece
        rules = rules_of(view)
        lines = []
        for carried in dict.fromkeys([squad.small_arms, *squad.other_arms]):
            arms, count = small_arm(rules, carried), squad.other_arms.count(carried) * (carried != squad.small_arms)
            reach = "" if arms.bands == "any" else f" · {counted(arms.bands, 'band')}"
            lines += [bold(arms.name) + f" ×{count}" * bool(count)]
            lines += [small(f"firepower {arms.firepower} · impact d{arms.impact}{reach}")]
        for figure, carried in squad.gunners.items():
            weapon, down = support_weapon(rules, carried), "" if figure in squad.fit else " · gunner down"
            lines += [bold(weapon.name) + down, small(f"firepower d{weapon.die} · impact d{weapon.impact}")]
        kit = [f"{squad.body_armor} armor d{squad.armor_die(rules)}"]
        if squad.anti_tank != "none":
            kit.append(f"{squad.anti_tank} anti-tank d{squad.impact_of(rules, squad.anti_tank)}")
        kit += applying((squad.close_combat != "none", f"hand to hand: {squad.close_combat}"))
        if squad.breaching_tool != "none":
            kit.append(f"breaching: {squad.breaching_tool} d{squad.impact_of(rules, squad.breaching_tool)}")
        return [*lines, "", *map(sentence, kit), *self._particulars(rules)]

    def form(self) -> list[Box]:
        casualties = ["wounded", "dead"] if self.piece.id else []
        return [
            self._command_box(),
            Box("Figures", ["figures", "body armor", "medic", *casualties]),
            Box("Arms", ["small arms", "anti tank", "breaching tool"]),
            Box("Support weapons", ["support"], f"One a line, such as SAW, IAVR, plasma gun or {SUPPORT.example}"),
        ]

    def appearance(self) -> Appearance:
        return Appearance("squad" if self.piece.figures > 1 else "person", self._lost)


class AfvSheet(UnitSheet[Afv]):
    """A vehicle's card, form and token."""

    def private_lines(self, view: TableView) -> list[str]:
        afv = self.piece
        rules, lines = rules_of(view), []
        for name, sides, multiple, grade in afv.mounts(rules):
            dice = f"impact d{sides}{f' × {multiple}' * (multiple > 1)} · fire control d{afv.fire_control}"
            lines += [f"{bold(name)}, class {grade}", small(dice)]
        return [
            *(lines or ["Unarmed"]),
            "",
            f"Side and rear armor {afv.armor_on(rules, 'side')}",
            f"{sentence(afv.mobility)}, size die d{rules.size[afv.size].die}",
            f"Crew in {afv.body_armor} armor d{afv.armor_die(rules)}",
            *applying(
                (afv.seats, f"Room for {afv.seats}"),
                (berths := afv.berths(rules), f"Room for {berths} more wounded"),
                (afv.ecm != "none", f"{sentence(afv.ecm)} ECM"),
                (afv.decoys, "Decoys"),
            ),
            *self._particulars(rules),
        ]

    def form(self) -> list[Box]:
        return [
            self._command_box(),
            Box("Hull and crew", ["size", "armor", "mobility", "figures", "body armor"]),
            Box("Weapons", ["weapon", "weapon class", "second weapon", "second weapon class", "fire control"]),
        ]

    def appearance(self) -> Appearance:
        afv = self.piece
        silhouette = "strider" if afv.mobility == "walker" else "tank" if afv.size >= TANK else "truck"
        return Appearance(silhouette, max(self._lost, 0.5 * afv.crippled))


sheet_of.register(Squad, SquadSheet)
sheet_of.register(Afv, AfvSheet)
