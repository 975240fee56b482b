"""Storing models whose subclasses each game defines for itself."""

from functools import cache
from typing import Any

from pydantic import BeforeValidator

from rules.core.model import FrozenModel

_KINDS: dict[str, type["Variant"]] = {}


class Variant(FrozenModel):
    """A model that is loaded as the subclass that its `kind` names. A released kind is never renamed."""

    kind: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if isinstance(kind := cls.model_fields["kind"].default, str):
            _KINDS.setdefault(kind, cls)

    @classmethod
    @cache
    def kind_name(cls) -> str:
        return str(cls.model_fields["kind"].default)


def _loaded(value: object) -> object:
    if not isinstance(value, dict):
        return value
    if (kind := _KINDS.get(str(value.get("kind")))) is None:
        raise ValueError("of a known kind")
    return kind.model_validate(value)


BY_KIND = BeforeValidator(_loaded)
