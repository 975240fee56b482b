"""Operations, which the application serves itself, and the read-only queries among them."""

from abc import abstractmethod
from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.replies.card import MESSAGE_LIMIT, Card, CardButton
from bot.replies.fitting import size
from rules.engine.request import Request
from rules.engine.view import TableView

PAGE_LINES = 40


class Operation(Request):
    """A request that the application carries out itself, rather than passing it to the rules."""

    @abstractmethod
    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]: ...


class Query(Operation):
    """A look at the table, in as many pages as it takes."""

    page: int | None = None  # set by the paging buttons

    @abstractmethod
    def render(self, view: TableView) -> Card: ...

    async def view(self, service: TableService, caller: Caller) -> TableView:
        return await service.view(caller.table_id, caller.actor.id)

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return [paged(self.render(await self.view(service, caller)), self, self.page)]


def paged(card: Card, request: Request, page: int | None) -> Card:
    """One private page of the card. Its buttons make the request again, with another `page`."""
    sheets = pages(card.lines, MESSAGE_LIMIT - size([card.but(lines=()).text]) - 30)
    card = card.but(private=True, edits=page is not None)
    if len(sheets) == 1:
        return card
    page = min(page or 0, len(sheets) - 1)
    buttons = page_buttons(request, page, len(sheets))
    working = [*card.working, f"Page {page + 1} of {len(sheets)}"]
    return card.but(lines=sheets[page], working=working, controls=[*buttons, *card.controls])


def page_buttons(
    request: Request, page: int, count: int, labels: tuple[str, str] = ("Previous", "Next")
) -> list[CardButton]:
    """The buttons that make the request again for the pages on either side of this one, of `count` in all."""
    neighbours = zip(labels, (page - 1, page + 1), strict=True)
    return [CardButton(label, request.but(page=to)) for label, to in neighbours if 0 <= to < count]


def pages(lines: Sequence[str], room: int) -> list[list[str]]:
    """The lines in runs that each take at most `room` characters once they are escaped."""
    runs: list[list[str]] = [[]]
    used = 0
    for line in lines:
        taken = size([line])
        if runs[-1] and (used + taken > room or len(runs[-1]) == PAGE_LINES):
            runs.append([])
            used = 0
        runs[-1].append(line)
        used += taken
    return runs
