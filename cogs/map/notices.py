"""The public notice that pings a player about a private question."""

from bot.app.cards.versions import Notice
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import player
from cogs.table.log import ShowLog
from cogs.table.rounds import CombatStatus
from rules.engine.view import TableView


@describe.register
def _notice(notice: Notice, view: TableView) -> Card:
    buttons = [CardButton("Read it", ShowLog(full=True), primary=True), CardButton("What waits for me", CombatStatus())]
    line = f"{player(view, notice.player)}, I have news for your eyes only, and it needs your answer."
    return Card([line], buttons, accent=Accent.WAITING, pings=[notice.player])
