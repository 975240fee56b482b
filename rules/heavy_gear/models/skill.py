"""A character's skill, and the list of those in the rules."""

from functools import lru_cache
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

import data
from rules.core.model import FrozenModel
from rules.core.text import Name, fold
from rules.heavy_gear.models.fighter import Level

Attribute: TypeAlias = Literal["AGI", "APP", "BLD", "CRE", "FIT", "INF", "KNO", "PER", "PSY", "WIL"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
MAX_SKILL_NAME = 64
INFORMATION_WARFARE = "Information Warfare"

_TABLES = data.load("heavy_gear")
_LISTED: dict[str, Attribute] = {name: key for key, names in _TABLES["skills"].items() for name in names}
KNOWN_SKILLS = {name.removesuffix("*"): _LISTED[name] for name in sorted(_LISTED)}
PER_KIND: list[str] = _TABLES["skill_rules"]["per_kind"]


@lru_cache(maxsize=1024)
def skill_key(name: str) -> str:
    """The form in which skills are compared: "Small Arms", "small-arm" and "smallArms" are one."""
    return "".join(c for c in fold(name) if c not in " .").removesuffix("s")


_SPELLINGS = {skill_key(name): name for name in KNOWN_SKILLS}
_SERVES_AS = {skill_key(name): skill_key(role) for name, role in _TABLES["skill_rules"]["serve_as"].items()}


def listed_skill(name: str) -> str | None:
    """The skill of the rules that the name is, or is a kind of."""
    return _SPELLINGS.get(skill_key(name.partition("(")[0]))


class Skill(FrozenModel):
    """A learned skill. One that is bought per kind has the kind in its name, as in "Gunnery (heavy gear)"."""

    name: Annotated[str, Field(min_length=1, max_length=MAX_SKILL_NAME)]
    level: Level
    attribute: Attribute
    specializations: Annotated[tuple[Name, ...], Field(max_length=5)] = ()
    complex: bool = False  # for one that the rules don't list

    @property
    def is_complex(self) -> bool:
        return self.complex or f"{listed_skill(self.name)}*" in _LISTED

    def serves_as(self, name: str) -> bool:
        """A kind serves where none is named, and a skill that names no kind serves for any."""
        own, wanted = skill_key(self.name), skill_key(name)
        return own == wanted or _general(own) == wanted or own == _general(wanted)


def _general(key: str) -> str:
    return _SERVES_AS.get(key) or key.partition("(")[0].removesuffix("s")
