"""/log show, note and export."""

from collections.abc import Sequence
from typing import Annotated

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands
from pydantic import Field

from bot.app.caller import Caller
from bot.app.logs import LogReader
from bot.app.queries import Operation, pages
from bot.app.tables import TableService
from bot.entries import Entry, secrecy
from bot.exports import LogFormat
from bot.replies import markup
from bot.replies.card import MESSAGE_LIMIT, Card, CardButton, describe
from bot.replies.fitting import file_cards
from bot.replies.markup import bold, code, italic, player, quoted, small
from cogs.shared import groups
from cogs.shared.options import Interaction, Player, Text, play, sends
from cogs.shared.wording import applying
from rules.actions.note import Note, Noted
from rules.core.people import UserId
from rules.core.text import fold
from rules.engine.view import TableView

PAGE = 15
ROOM = MESSAGE_LIMIT - 100  # under the headline, with a note at the end
SessionNumber = Range[int, 1, 1_000_000]


class Log(commands.GroupCog, group_name="log", group_description=groups.LOG):
    """The /log commands, apart from /log channel."""

    @app_commands.command()
    async def show(
        self,
        interaction: Interaction,
        player: Player | None = None,
        search: Text = "",
        session: SessionNumber | None = None,
        full: bool = False,
    ) -> None:
        """Read the combat log

        Args:
            player: Only entries by or about this person
            search: Only entries that hold this text
            session: An earlier session's number
            full: Show each entry's dice and working too
        """
        await play(
            interaction,
            ShowLog(player=player.id if player else None, search=search, session=session, full=full),
        )

    @app_commands.command()
    @sends(Note)
    async def note(self, interaction: Interaction, text: Text) -> None:
        """Write a line in the log

        Args:
            text: What happened
        """

    @app_commands.command()
    async def export(
        self, interaction: Interaction, format: LogFormat = "markdown", session: SessionNumber | None = None
    ) -> None:
        """Get a session's log as a file

        Args:
            format: markdown, the default, is an after-action report; jsonl is for programs
            session: An earlier session's number
        """
        await play(interaction, ExportLog(form=format, session=session))


class ShowLog(Operation, tag="ShowLog"):
    """One page of the log, newest last."""

    player: UserId | None = None
    search: str = ""
    session: Annotated[int, Field(ge=1)] | None = None
    full: bool = False
    before: int | None = None  # set by the paging buttons; 0 is the latest page

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        readable = await LogReader.open(service, caller, self.session)
        found = await readable.latest(PAGE + 1, self.before, self.player, self.search)
        title = f"Log of session {readable.session}"
        shown: list[str] = []
        for entry in found[:PAGE]:
            text = self._text(entry)
            if shown and len(markup.markdown("\n".join([text, *shown]))) > ROOM:
                break
            shown.insert(0, text)
        turns = {"Older": found[len(shown) - 1]["seq"]} if len(found) > len(shown) else {}
        turns |= {"Latest": 0} if self.before else {}
        buttons = [CardButton(label, self.but(session=readable.session, before=seq)) for label, seq in turns.items()]
        lines = shown or ["No entry matches. Try other words, or leave the filters out."]
        return [Card(lines, buttons, headline=title, private=True, edits=self.before is not None)]

    def _text(self, entry: Entry) -> str:
        headline, *working = entry["text"].split("\n")
        sought = [line for line in working if markup.quotations(line) or self._is_sought(line)]
        marks = applying((secrecy(entry), secrecy(entry)), ("replaces" in entry, f"re-roll of {entry.get('replaces')}"))
        aside = " " + italic(f"({', '.join(marks)})") if marks else ""
        headline = markup.regular(headline).removeprefix(small(""))  # small print can only start a line
        first = f"{code(str(entry['seq']))} {headline}{aside}"
        fitting, *others = pages([first, *(working if self.full else sought)], ROOM)
        return "\n".join(fitting + applying((others, small(f"… and more, which {code('/log export')} has."))))

    def _is_sought(self, line: str) -> bool:
        return bool(self.search) and fold(self.search) in fold(markup.plain(line))


class ExportLog(Operation, tag="ExportLog"):
    """A session's log as a file."""

    form: LogFormat
    session: Annotated[int, Field(ge=1)] | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        readable = await LogReader.open(service, caller, self.session)
        files = await readable.export(self.form, caller.file_limit)
        title = f"Log of session {readable.session}"
        return file_cards(Card(headline=title, private=True), files)


@describe.register
def _noted(noted: Noted, view: TableView) -> Card:
    return Card([f"{bold(f'{player(view, noted.by)} notes:')} {quoted(noted.text)}"])
