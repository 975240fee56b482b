"""Reading what the bot sent to the practice table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from discord import ComponentType
from simcord import InteractionResult, ResponseMessage

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Reply:
    """Everything that the bot sent for one interaction."""

    to: str
    result: InteractionResult
    messages: list[ResponseMessage]
    texts: list[str]  # as first sent, whatever edits follow
    files: dict[str, bytes]

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def headline(self) -> str:
        """That of its last card, which is the result. A refusal or a question has none."""
        first = self.texts[-1].partition("\n")[0]
        return first.removeprefix("### ") if first.startswith("### ") else ""

    @property
    def private(self) -> bool:
        return all(message.ephemeral for message in self.messages)

    @property
    def controls(self) -> dict[str, tuple[ResponseMessage, Json]]:
        """Those that can still be used, by their labels."""
        return {label: (message, part) for message in standing(self.result) for label, part in controls(message)}

    @property
    def form(self) -> dict[str, Json]:
        """The inputs of the form that it opened, if any, by their labels."""
        return {row["label"]: row["component"] for row in (self.result.modal or {}).get("components", ())}


def standing(result: InteractionResult) -> list[ResponseMessage]:
    """The interaction's messages that haven't been deleted."""
    return [message for message in (result.response, *result.followups) if message]


def text_of(message: ResponseMessage) -> str:
    """A message's markdown, with an empty line for each divider."""
    shown = (ComponentType.text_display.value, ComponentType.separator.value)
    texts = [part.get("content", "") for part in parts(message.components) if part["type"] in shown]
    return message.content or "\n".join(texts)


def controls(message: ResponseMessage) -> Iterator[tuple[str, Json]]:
    """Its buttons and menus, each with its label."""
    for part in parts(message.components):
        if "custom_id" in part:
            yield part.get("label") or part["placeholder"], part


def parts(components: Iterable[Json]) -> Iterator[Json]:
    """The components, and all that are nested in them."""
    for part in components:
        yield part
        yield from parts(part.get("components", ()))
