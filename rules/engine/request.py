"""Requests: the checked, storable form of a command or a button press."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any, ClassVar, Self, TypeAlias

from pydantic import Field, ModelWrapValidatorHandler, ValidationError, model_validator

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.refusals import Refusal, expectation
from rules.core.text import MAX_LIST, MAX_TEXT, clean
from rules.engine.models.settings import Game
from rules.map.layout import Maps

Count: TypeAlias = Annotated[int, Field(ge=1, le=99)]
Spend: TypeAlias = Annotated[int, Field(ge=0, le=30)]

_TEXTUAL = (str, dict)
_KINDS: dict[str, type["Request"]] = {}


class Stale(Refusal):
    """A stored request that this version can't read."""

    def __init__(self) -> None:
        super().__init__("That is from an older version of Adjutant. Give the command again.")


class BadOption(Refusal):
    """A value that a request's field doesn't take."""

    def __init__(self, field: str, expected: str) -> None:
        super().__init__(f"The {field.replace('_', '-')} option must be {expected}.")


def _cleaned(field: str, value: str | dict[Any, Any], most: int) -> object:
    if isinstance(value, dict):
        return {key: _cleaned(field, it, most) if isinstance(it, _TEXTUAL) else it for key, it in value.items()}
    if len(value) > most:
        raise BadOption(field, f"at most {most:,} characters, and that is {len(value):,}")
    return clean(value)


class Request(FrozenModel):
    """Something that a person asks for. Its text is cleaned and its values checked: a bad one is a Refusal.

    Buttons and replay steps store it under its `tag`, so a class can be renamed but a released tag can't.
    """

    tag: ClassVar[str]
    game: ClassVar[Game | None] = None  # what to offer to start when no session is running
    for_players: ClassVar[bool] = False  # a GM can't make it, so a session for it is offered to a player first
    checked_already: ClassVar[tuple[str, ...]] = ()  # fields that hold a model with longer text of its own
    unsaid: ClassVar[tuple[str, ...]] = ()  # fields that aren't read out when somebody is asked to agree to it
    long_fields: ClassVar[tuple[str, ...]] = ()  # those that take a long list

    @model_validator(mode="wrap")
    @classmethod
    def _cleaned_and_checked(cls, values: object, check: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(values, dict):
            return check(values)
        cleaned = {
            field: _cleaned(field, value, MAX_LIST if field in cls.long_fields else MAX_TEXT)
            for field, value in values.items()
            if isinstance(value, _TEXTUAL) and field not in cls.checked_already
        }
        try:
            return check(values | cleaned)
        except ValidationError as error:
            raise BadOption(str(error.errors()[0]["loc"][0]), expectation(error)) from None

    def __init_subclass__(cls, tag: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if tag:
            cls.tag = tag
            if _KINDS.setdefault(tag, cls).__module__ != cls.__module__:
                raise TypeError(f"two requests are tagged {tag}")

    @memoised
    def pack(self) -> str:
        return self.tag + self.model_dump_json(exclude_defaults=True)

    def options(self, shared: type["Request"]) -> dict[str, Any]:
        """Its values for the fields of a base class, for a command to pass on to its action."""
        return {field: getattr(self, field) for field in shared.model_fields}

    @classmethod
    def unpack(cls, packed: str, maps: Maps | None = None) -> Self:
        """`maps` must hold any that it refers to."""
        tag, brace, fields = packed.partition("{")
        kind = _KINDS.get(tag)
        if kind is None or not issubclass(kind, cls):
            raise Stale
        try:
            return kind.model_validate_json(brace + fields, context=maps)
        except (ValidationError, Refusal):
            raise Stale from None


def tagged_requests() -> Mapping[str, type[Request]]:
    return MappingProxyType(_KINDS)


class TableRequest(Request):
    """A request to change the table: a command or an action."""

    needs_session: ClassVar[bool] = True
    seats_actor: ClassVar[bool] = True  # if it needs a session
