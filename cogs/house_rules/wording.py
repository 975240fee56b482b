"""How house rules read on cards, in rules texts and in the log."""

import re

import data
from bot.replies.markup import bold, code, small
from rules.core.text import signed
from rules.engine.house_rules import HouseRules, Profile, Value
from rules.house_rules import keys, values
from rules.house_rules.actions import summary

_PLACEHOLDER = re.compile(r"\{([^{}:]+)(:\+)?\}")


def filled_in(text: str, rules: HouseRules) -> str:
    """Our own text, with the value of each `{key}` in it. `{key:+}` has its sign."""

    def value(found: re.Match[str]) -> str:
        held = keys.value_of(rules, found[1])
        return signed(held) if found[2] and isinstance(held, int) else values.shown(held)

    return _PLACEHOLDER.sub(value, text)


def setting_meaning(name: str, value: str) -> str:
    return str(data.load("help")["settings"][name.replace("_", "-")]["hours" if value.isdecimal() else value])


def setting_lines(name: str, value: str, stock: object) -> list[str]:
    return [f"{setting_meaning(name, value)}", small(f"{name.replace('_', '-')} {value} · stock is {stock}")]


def key_lines(key: str, value: Value) -> list[str]:
    stock = keys.stock()[key]
    usual = "as stock" if value == stock else f"stock is {values.shown(stock)}"
    return [f"{keys.words(key)}: {bold(values.shown(value))}", small(f"{key} · {usual}")]


def profile_lines(profile: Profile) -> list[str]:
    columns = (f"{column} {text}" for column, text in profile.columns.items() if column != "name")
    return [f"{bold(profile.piece.name)} is a stock {profile.piece.noun} here", small(" · ".join(columns)[:300])]


def in_brief(rules: HouseRules) -> list[str]:
    """A line on the numbers and profiles that aren't stock, if there are any."""
    if not (keys.differences(rules) or rules.profiles):
        return []
    title = f"House rules ({rules.name})" if rules.name else "House rules"
    return [f"{title}: {summary(rules.but(settings={}), most=6)}. {code('/house-rules show')} explains them."]


def for_the_log(rules: HouseRules) -> dict[str, object]:
    """All that differs from stock, as a rules file would have it."""
    recorded = {**keys.differences(rules), **{f"settings.{name}": value for name, value in rules.settings.items()}}
    profiles = {"profile": [profile.columns for profile in rules.profiles]} if rules.profiles else {}
    return {"rules": recorded | profiles} if recorded or profiles else {}
