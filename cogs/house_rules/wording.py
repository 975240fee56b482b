"""How house rules read on cards, in rules texts and in the log."""

import re
from textwrap import shorten
from typing import get_args

import data
from bot.replies.markup import bold, code, small
from cogs.shared.wording import applying
from rules.core.piece import Piece
from rules.core.text import counted, listed, signed
from rules.engine.models.house_rules import STOCK_RULES, HouseRules, Profile, Value
from rules.engine.models.settings import Game, defaults
from rules.engine.pieces import stock
from rules.house_rules import keys, values

MOST_IN_BRIEF = 6  # keys that a challenge spells out
COLUMN_ROOM = 200  # characters
_PLACEHOLDER = re.compile(r"\{([^{}:]+)(:\+)?\}")


def filled_in(text: str, rules: HouseRules) -> str:
    """Our own text, with the value of each `{key}` in it. `{key:+}` has its sign."""

    def value(found: re.Match[str]) -> str:
        held = keys.value_of(rules, found[1])
        return signed(held) if found[2] and isinstance(held, int) else values.shown(held)

    return _PLACEHOLDER.sub(value, text)


def setting_meaning(name: str, value: str, rules: HouseRules) -> str:
    meanings = data.load("help")["settings"][name.replace("_", "-")]
    return filled_in(meanings["hours" if value.isdecimal() else value], rules)


def in_each_game(name: str, rules: HouseRules) -> dict[Game, str]:
    """The value that the setting starts with under those rules."""
    return {game: str(getattr(defaults(game, rules), name)) for game in get_args(Game)}


def setting_lines(name: str, game: Game, rules: HouseRules) -> list[str]:
    """A value that is stock in this game is still a house rule if another game starts without it."""
    held, usual = in_each_game(name, rules), in_each_game(name, STOCK_RULES)
    other = next((each for each in (game, *usual) if held[each] != usual[each]), None)
    note = f"stock is {usual[other]}{'' if other == game else f' in {other} games'}" if other else "as stock"
    return [setting_meaning(name, held[game], rules), small(f"{name.replace('_', '-')} {held[game]} · {note}")]


def key_lines(key: str, value: Value) -> list[str]:
    return [_in_words(key, value), small(f"{key} · {_against_stock(key, value)}")]


def _in_words(key: str, value: Value) -> str:
    return f"{keys.words(key)}: {bold(values.shown(value))}"


def _against_stock(key: str, value: Value) -> str:
    usual = keys.stock()[key]
    return "as stock" if value == usual else f"stock is {values.shown(usual)}"


def profile_lines(profile: Profile) -> list[str]:
    given = (f"{column} {text}" for column, text in profile.columns.items() if column != "name")
    columns = (shorten(text, COLUMN_ROOM, placeholder="…") for text in given)
    return [f"{bold(profile.piece.name)} is a stock {profile.piece.noun} here", small(" · ".join(columns))]


def in_brief(rules: HouseRules, game: Game) -> list[str]:
    """The numbers and profiles that aren't stock. Profiles come first, and another game's numbers last."""
    changed = sorted(keys.differences(rules).items(), key=lambda each: keys.is_of_another_game(each[0], game))
    changes = [f"{_in_words(key, held)} ({_against_stock(key, held)})" for key, held in changed]
    if not (changes or rules.profiles):
        return []
    names = [profile.piece.name for profile in rules.profiles]
    altered = [name for name in names if stock.profile(STOCK_RULES, name, Piece)]
    added = [name for name in names if name not in altered]
    lines = [
        *applying((altered, f"Stock pieces with other values: {listed(altered)}")),
        *applying((added, f"New stock pieces: {listed(added, most=MOST_IN_BRIEF)}")),
        *changes[:MOST_IN_BRIEF],
        *applying((changes[MOST_IN_BRIEF:], f"And {counted(len(changes) - MOST_IN_BRIEF, 'more change')}")),
    ]
    title = bold(f"House rules: {rules.name}" if rules.name else "House rules")
    return [title, *(f"• {line}" for line in lines), small(f"{code('/house-rules show')} has them in full.")]


def for_the_log(rules: HouseRules) -> dict[str, object]:
    """All that differs from stock, as a rules file would have it."""
    recorded = {**keys.differences(rules), **{f"settings.{name}": value for name, value in rules.settings.items()}}
    profiles = {"profile": [profile.columns for profile in rules.profiles]} if rules.profiles else {}
    return {"rules": recorded | profiles} if recorded or profiles else {}
