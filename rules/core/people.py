"""The people at a table."""

from typing import Self, TypeAlias

from rules.core.model import FrozenModel

UserId: TypeAlias = str


class Person(FrozenModel):
    """A user, by id and display name."""

    id: UserId
    name: str


class Actor(Person):
    """Whoever gave the command."""

    manager: bool = False  # has Manage Channels here
    seconded_by: Person | None = None  # who agreed to this request
    agreed_before: tuple[UserId, ...] = ()  # and who did before them, when more than one must
    automatic: bool = False  # the bot takes this step for them, or as the referee

    @property
    def seconders(self) -> tuple[UserId, ...]:
        """Everybody who has agreed to this request."""
        return (*self.agreed_before, self.seconded_by.id) if self.seconded_by else self.agreed_before

    def seconded(self, by: Person) -> Self:
        return self.but(seconded_by=Person(id=by.id, name=by.name), agreed_before=self.seconders)


ADJUTANT = Actor(id="adjutant", name="Adjutant", automatic=True)
