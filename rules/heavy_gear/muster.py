"""/add character, vehicle, weapon and skill."""

from dataclasses import dataclass

from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import Name, comma_separated, fold_name, pick, suggestion
from rules.heavy_gear import skills
from rules.heavy_gear.models import stock
from rules.heavy_gear.models.character import Attribute, Character, Skill
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Fighter, Level, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.weapons import MELEE_SKILLS
from rules.table import lookup
from rules.table.action import Action
from rules.table.adding import AddPieces
from rules.table.rights import require_correction
from rules.table.scene import Reminder, Scene
from rules.table.sheet import edited


@dataclass(frozen=True)
class Armed:
    piece: Fighter
    weapon: Weapon


@dataclass(frozen=True)
class Trained:
    character: Character
    skill: Skill


def armoury(piece: Piece) -> dict[str, Weapon]:
    return stock.vehicle_weapons() if isinstance(piece, Vehicle) else stock.personal_weapons()


def armed(piece: Fighter, weapon: Weapon) -> Fighter:
    """The piece with the weapon, in place of any that it had of that name."""
    others = [held for held in piece.weapons if fold_name(held.name) != fold_name(weapon.name)]
    if len(others) >= MAX_WEAPONS:
        raise Refusal(f"A piece carries {MAX_WEAPONS} weapons at most.")
    replaced = [weapon if held not in others else held for held in piece.weapons]
    return piece.but(weapons=(*replaced, *[weapon] * (weapon not in replaced)))


class _AddFighters(AddPieces):
    weapons: str | None = None  # stock ones, in place of the profile's

    def outfit(self, scene: Scene, piece: Piece) -> Piece:
        assert isinstance(piece, Fighter)
        if self.weapons is not None:
            piece = piece.but(weapons=())
            for typed in comma_separated(self.weapons):
                if fold_name(typed) != "none":
                    piece = armed(piece, armoury(piece)[pick(typed, armoury(piece), "stock weapon")])
        return piece


class AddCharacters(_AddFighters):
    kind = Character

    skills: str = ""
    armor: str | None = None

    @property
    def command(self) -> str:
        return "add character"

    def outfit(self, scene: Scene, piece: Piece) -> Piece:
        character = super().outfit(scene, piece)
        assert isinstance(character, Character)
        character, remarks = skills.learn_all(character, self.skills)
        for remark in remarks:
            scene.tell(Reminder(remark))
        if self.armor is None:
            return character
        if self.armor.isdecimal() or fold_name(self.armor) == "none":
            return edited(character, {"armor": self.armor if self.armor.isdecimal() else 0})
        return character.but(**stock.STOCK["armor"][pick(self.armor, stock.STOCK["armor"], "stock armor")])


class AddVehicles(_AddFighters):
    kind = Vehicle

    @property
    def command(self) -> str:
        return "add vehicle"


def _equipping(scene: Scene, piece: Piece, wish: str) -> None:
    """In the middle of a fight, new equipment is a correction."""
    if scene.table.round:
        require_correction(scene, piece, wish)


class AddWeapon(Action):
    piece: str
    name: Name
    values: dict[str, int | str | bool | None] = {}  # by Weapon's fields; None keeps the stock value

    @property
    def command(self) -> str:
        return "add weapon"

    def run(self, scene: Scene) -> Armed:
        piece = lookup.acting(scene, self.piece, Fighter)
        given = {field: value for field, value in self.values.items() if value is not None}
        known = {fold_name(name): weapon for name, weapon in armoury(piece).items()}
        base = ({fold_name(held.name): held for held in piece.weapons} | known).get(fold_name(self.name))
        if base is None and "dm" not in given:
            hint = suggestion(self.name, armoury(piece))
            raise Refusal(
                f"{self.name} is no stock weapon for a {piece.noun}.{hint} One of your own needs its dm and range."
            )
        values = base.model_dump() if base else {"name": self.name} | self._defaults(piece, given)
        if "skill" in given:
            given["skill"] = skills.current_name(str(given["skill"]))[0] or "Small Arms"
        weapon = Weapon.checked(**values | given | {"ammo": None})
        held = next((held for held in piece.weapons if fold_name(held.name) == fold_name(weapon.name)), None)
        if scene.table.round and held and held.ammo is not None and weapon.ammo is not None:
            weapon = weapon.but(ammo=min(held.ammo, weapon.ammo))  # this is no way to reload
        _equipping(scene, piece, f"give {piece.name} a {weapon.name}")
        return Armed(scene.put(armed(piece, weapon)), weapon)

    def _defaults(self, piece: Fighter, given: dict[str, int | str | bool]) -> dict[str, object]:
        """A weapon with no range is for melee."""
        close = not given.get("range") or str(given.get("skill")).title() in map(str.title, MELEE_SKILLS)
        skill = "Gunnery" if isinstance(piece, Vehicle) else "Melee" if close else "Small Arms"
        return {"skill": skill, "ballistic": not close}


class AddSkill(Action):
    piece: str
    name: Name
    level: Level | None = None  # the one that it has, or else 1
    attribute: Attribute | None = None
    specialization: Name | None = None

    @property
    def command(self) -> str:
        return "add skill"

    def run(self, scene: Scene) -> Trained:
        character = lookup.acting(scene, self.piece, Character)
        name, _ = skills.current_name(self.name)
        if name is None:
            raise Refusal(f"{skills.SNIPER}. Add the weapon's own skill, such as Small Arms.")
        specializations = (self.specialization,) if self.specialization else ()
        level = (character.skill(name).level or 1) if self.level is None else self.level
        character, remark = skills.learn(character, self.name, level, self.attribute, specializations)
        if remark:
            scene.tell(Reminder(remark))
        _equipping(scene, character, f"give {character.name} {name} {level}")
        return Trained(scene.put(character), character.skill(name))
