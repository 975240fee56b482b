"""The Details button, which reads a card's dice back from the log."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.app.caller import Caller
from bot.app.logs import LogReader
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import MESSAGE_LIMIT, Card, CardButton
from bot.replies.fitting import size
from bot.replies.markup import is_small
from bot.store import log
from rules.core.refusals import Refusal

PAGE = MESSAGE_LIMIT - 100


class ShowDetails(Operation, tag="details"):
    """The log's entries behind a card, as whoever presses the button may read them."""

    session: int
    first: int
    last: int
    at: int  # a table that is purged uses the same numbers again, but never at the same time

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        readable = await LogReader.open(service, caller, self.session)
        card = Card(headline="Details", private=True)
        shown: list[str] = []
        made = log.stamp(datetime.fromtimestamp(self.at, UTC))
        async for entry in log.entries(service.database, readable.scope, self.first, self.last + 1):
            lines = entry["text"].split("\n")
            if entry["time"] != made or not any(map(is_small, lines)):
                continue
            if shown and size([*shown, *lines]) > PAGE:
                card = card.but(controls=[CardButton("More details", self.but(first=entry["seq"]))])
                break
            shown += ["", *lines]
        if not shown:
            raise Refusal("The log no longer holds that card's details.")
        return [card.but(lines=shown[1:])]
