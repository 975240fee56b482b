"""The immutable base model of everything that is stored."""

from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.core.refusals import Refusal, expectation


class FrozenModel(BaseModel):
    """An immutable value that is always valid, so whatever is saved will load."""

    __slots__ = ("_memo",)  # for `memoised`. A slot is no field, so it is never stored, compared, copied or pickled.

    # Most models are used rarely, so building their validators on first use saves memory.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    unlisted: ClassVar[tuple[str, ...]] = ()  # fields that /edit and rosters leave to their own commands

    def model_post_init(self, context: object, /) -> None:
        """Forget which fields were given. Nothing may depend on that, and the record is half of a table's memory."""
        self.model_fields_set.clear()

    @classmethod
    def checked(cls, **values: object) -> Self:
        """Build one from what somebody typed. A bad value is a Refusal."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            field = str(error.errors()[0]["loc"][0]).replace("_", " ")
            raise Refusal(f"A {cls.__name__.lower()}'s {field} must be {expectation(error)}.") from None

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. An unknown field or a bad value raises at once."""
        return self.model_validate(vars(self) | changes)
