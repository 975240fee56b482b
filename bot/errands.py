"""Requests that are not one action of the rules: they read, or they replay."""

from abc import abstractmethod
from collections.abc import Sequence

from bot.replies import markup
from bot.replies.card import MESSAGE_LIMIT, Button, Card
from bot.replies.fitting import size
from bot.service import Service
from bot.visit import Visit
from rules.core.people import Actor
from rules.table.request import Request
from rules.table.state import Table

PAGE_LINES = 30


class Errand(Request):
    @abstractmethod
    async def serve(self, service: Service, visit: Visit) -> Sequence[Card]: ...


class View(Errand):
    """A look at the table, in as many pages as it takes."""

    page: int | None = None  # set by the paging buttons

    @abstractmethod
    def render(self, table: Table, actor: Actor) -> Card: ...

    def turned_to(self, page: int, table: Table, actor: Actor) -> "View":
        """This view at another page. It must fit a button, so one that holds a name swaps it for an id."""
        return self.but(page=page)

    async def serve(self, service: Service, visit: Visit) -> Sequence[Card]:
        table = await service.table(visit.table_id)
        card = self.render(table, visit.actor)
        title, *body = card.lines
        sheets = pages(body, MESSAGE_LIMIT - len(markup.markdown(title)) - 30)
        card = card.but(private=True, edits=self.page is not None)
        if len(sheets) == 1:
            return [card]
        page = min(self.page or 0, len(sheets) - 1)
        turns = {"Previous": page - 1, "Next": page + 1}
        turns = {label: to for label, to in turns.items() if 0 <= to < len(sheets)}
        buttons = [Button(label, self.turned_to(to, table, visit.actor)) for label, to in turns.items()]
        lines = [title, *sheets[page], markup.small(f"Page {page + 1} of {len(sheets)}")]
        return [card.but(lines=lines, controls=[*buttons, *card.controls])]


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
