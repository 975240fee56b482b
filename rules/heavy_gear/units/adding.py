"""/add character, vehicle, weapon and skill."""

from collections.abc import Container
from dataclasses import dataclass

from rules.actions.adding import AddCommand
from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal, all_faults
from rules.core.text import Name, comma_separated, fold_name, list_items, pick, suggestion
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, OfPiece, Reminder
from rules.engine.legality import Correction
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, require_correction
from rules.engine.pieces import names, synonyms
from rules.engine.pieces.fields import edited
from rules.engine.request import Request
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models import stock
from rules.heavy_gear.models.character import MELEE_SKILLS, Character
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Fighter, Level, Weapon
from rules.heavy_gear.models.skill import Attribute, Skill
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.units import skills


@dataclass(frozen=True)
class Armed(OfPiece[Fighter]):
    """A piece has a new weapon."""

    weapon: Weapon


@dataclass(frozen=True)
class Trained(InSight):
    """A character has a new skill or specialization."""

    character: Character
    skill: Skill

    def named(self) -> Mentions:
        return [self.character]


def armoury(rules: HeavyGearRules, piece: Fighter) -> dict[str, Weapon]:
    return stock.weapons_for(piece, rules)


def stock_weapon(rules: HeavyGearRules, piece: Fighter, name: str, given: Container[str] = ()) -> Weapon | None:
    """The stock weapon that one of this name starts from, with the `given` values.

    A loose name such as "pistol" that comes with both its dm and its range is its owner's design.
    """
    found = synonyms.meant(name, armoury(rules, piece), loosely=not ("dm" in given and "range" in given))
    return armoury(rules, piece).get(found or "")


def armor_values(rules: HeavyGearRules, typed: str) -> dict[str, object]:
    """The values that a list of stock armor stands for, such as "light flak vest, helmet"."""
    kinds = rules.armor
    worn = (synonyms.meant(name, kinds) or pick(name, kinds, "stock armor") for name in list_items(typed))
    return {key: value for name in worn for key, value in stock.armor(rules, name).items()}


def blank_weapon(piece: Fighter, name: str, *, ranged: bool, skill: str) -> Weapon:
    """What goes without saying for a new weapon. One with no range is for melee."""
    close = not ranged or fold_name(skill) in map(fold_name, MELEE_SKILLS)
    weapon = Weapon(name=name, dm=0, skill="Melee" if close else "Small Arms", ballistic=not close)
    return weapon.but(skill=piece.skill_with(weapon))


def _held(piece: Fighter, name: str) -> Weapon | None:
    return next((held for held in piece.weapons if fold_name(held.name) == fold_name(name)), None)


def armed(piece: Fighter, weapon: Weapon) -> Fighter:
    """The piece with the weapon, in place of any that it had of that name."""
    if old := _held(piece, weapon.name):
        return piece.but(weapons=tuple(weapon if held is old else held for held in piece.weapons))
    if len(piece.weapons) >= MAX_WEAPONS:
        raise Refusal(f"A piece carries {MAX_WEAPONS} weapons at most.")
    return piece.but(weapons=(*piece.weapons, weapon))


class _AddFighters(AddCommand):
    long_fields = ("skills", "weapons")

    weapons: str | None = None  # stock ones, in place of the profile's

    def outfit(self, ctx: ActionContext, piece: Piece) -> Piece:
        assert isinstance(piece, Fighter)
        if self.weapons is not None:
            rules, piece = rules_of(ctx.table), piece.but(weapons=())
            kinds = armoury(rules, piece)
            with all_faults() as attempt:
                for typed in (typed for typed in comma_separated(self.weapons) if fold_name(typed) != "none"):
                    with attempt():
                        weapon = stock_weapon(rules, piece, typed) or kinds[pick(typed, kinds, "stock weapon")]
                        piece = armed(piece, weapon)
        return piece


class AddCharactersCommand(_AddFighters, tag="AddCharacters"):
    """/add character, as typed."""

    kind = Character

    skills: str = ""
    armor: str | None = None

    def outfit(self, ctx: ActionContext, piece: Piece) -> Piece:
        character = super().outfit(ctx, piece)
        assert isinstance(character, Character)
        character, remarks = skills.learn_all(character, self.skills)
        for remark in remarks:
            ctx.tell(Reminder(remark))
        if self.armor is None:
            return character
        if self.armor.isdecimal() or fold_name(self.armor) == "none":
            return edited(character, {"armor": self.armor if self.armor.isdecimal() else 0})
        return character.but(**armor_values(rules_of(ctx.table), self.armor))


class AddVehiclesCommand(_AddFighters, tag="AddVehicles"):
    """/add vehicle, as typed."""

    kind = Vehicle


class AddWeaponCommand(Command, tag="AddWeapon"):
    """/add weapon, as typed."""

    piece: str
    name: Name
    values: dict[str, int | str | bool | None] = {}  # by Weapon's fields; None keeps the stock value

    def resolve(self, ctx: ActionContext) -> "AddWeapon":
        rules, piece = rules_of(ctx.table), names.acting(ctx, self.piece, Fighter)
        given = {field: value for field, value in self.values.items() if value is not None}
        stocked = stock_weapon(rules, piece, self.name, given)
        held = _held(piece, self.name) or (stocked and _held(piece, stocked.name))
        base = held.repaired() if held and (given or not stocked) else stocked
        if base is None and "dm" not in given:
            hint = suggestion(self.name, armoury(rules, piece))
            raise Refusal(
                f"{self.name} is no stock weapon for a {piece.noun}.{hint} One of your own needs its dm and range."
            )
        base = base or blank_weapon(
            piece, self.name, ranged=bool(given.get("range")), skill=str(given.get("skill", ""))
        )
        if "skill" in given:
            given["skill"] = skills.current_name(str(given["skill"]))[0] or "Small Arms"
        return AddWeapon(piece=piece.id, weapon=Weapon.checked(**base.model_dump() | given | {"ammo": None}))


class AddWeapon(Action[Armed], tag="hg.arm", command="add weapon"):
    """Give a piece a weapon, in place of any that it had of that name."""

    in_battle = Correction()

    piece: PieceId
    weapon: Weapon

    def plan(self, table: Table, actor: Actor) -> Armed:
        piece, weapon = own_piece(table, actor, self.piece, Fighter), self.weapon
        held = _held(piece, weapon.name)
        if table.round and held and held.ammo is not None and weapon.ammo is not None:
            weapon = weapon.but(ammo=min(held.ammo, weapon.ammo))  # this is no way to reload
        equipped = armed(piece, weapon)
        _require_leave(table, actor, piece, f"give {piece.name} a {weapon.name}")
        return Armed(equipped, weapon)

    def apply(self, ctx: ActionContext, plan: Armed) -> Armed:
        ctx.put(plan.piece)
        return plan


class _SkillOptions(Request):
    name: str
    level: Level | None = None  # the one that it has, or else 1
    attribute: Attribute | None = None
    specialization: Name | None = None


class AddSkillCommand(_SkillOptions, Command, tag="AddSkill"):
    """/add skill, as typed."""

    piece: str

    def resolve(self, ctx: ActionContext) -> "AddSkill":
        return AddSkill(piece=names.acting(ctx, self.piece, Character).id, **self.options(_SkillOptions))


class AddSkill(_SkillOptions, Action[Trained], tag="hg.train", command="add skill"):
    """Give a character a skill, or a specialization in one."""

    in_battle = Correction()

    piece: PieceId

    def plan(self, table: Table, actor: Actor) -> Trained:
        character = own_piece(table, actor, self.piece, Character)
        name, _ = skills.current_name(self.name)
        if name is None:
            raise Refusal(f"{skills.SNIPER}. Add the weapon's own skill, such as Small Arms.")
        specializations = (self.specialization,) if self.specialization else ()
        level = (character.learned(name).level or 1) if self.level is None else self.level
        character, _ = skills.learn(character, self.name, level, self.attribute, specializations)
        _require_leave(table, actor, character, f"give {character.name} {name} {level}")
        return Trained(character, character.learned(name))

    def asides(self, table: Table, plan: Trained) -> list[Reminder]:
        _, remark = skills.current_name(self.name)
        return [Reminder(remark)] if remark else []

    def apply(self, ctx: ActionContext, plan: Trained) -> Trained:
        ctx.put(plan.character)
        return plan


def _require_leave(table: Table, actor: Actor, piece: Piece, wish: str) -> None:
    """In the middle of a fight, or where the GM approves edits, new equipment is a correction."""
    if table.round or table.battle or (table.gms and table.settings.edits == "approved"):
        require_correction(table, actor, piece, wish)
