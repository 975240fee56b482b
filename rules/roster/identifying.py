"""Works out which stock profile, or which kind of piece, a roster's row starts from."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rules.core.piece import Piece
from rules.core.text import MAX_TEXT, fold, fold_name, matching, near_misses, pick
from rules.engine.interfaces.ruleset import ruleset_of, rulesets
from rules.engine.models.house_rules import HouseRules
from rules.engine.pieces import stock, synonyms
from rules.engine.pieces.fields import Cell
from rules.roster.columns import BadValue, blaming, columns, field_names
from rules.roster.rows import IDENTIFYING, brief

_ENOUGH = 2  # of a kind's own columns, for a row to do without a profile
_DEFAULTS = "Read as a {}, with default values for what the file doesn't give."
_SERIAL = re.compile(r"\W*[0-9]+$")


class Base(NamedTuple):
    """The piece that a row's other values change."""

    piece: Piece
    numbered: bool = False  # it has only a stock name
    remarks: tuple[str, ...] = ()


def kinds() -> dict[str, type[Piece]]:
    return {kind.kind_name(): kind for ruleset in rulesets() for kind in ruleset.kinds}


def blanks() -> list[Piece]:
    """A piece of each kind, with its default values."""
    return [_blank(kind) for kind in kinds().values()]


@cache
def _blank(kind: type[Piece]) -> Piece:
    return kind.checked(name=kind.noun)


def identify(rules: HouseRules, values: dict[str, str], *, strict: bool) -> Base:
    """Takes the profile and kind out of `values`. Unless `strict`, the row's other columns may tell its kind."""
    unknown = None if strict else _sort_identifying(rules, values)
    kind, profile = (values.pop(column, "")[:MAX_TEXT] for column in ("kind", "profile"))
    with blaming("kind"):
        model = kinds()[synonyms.meant(kind, kinds()) or pick(kind, kinds(), "kind of piece")] if kind else Piece
    described = None if strict else _described_kind(values, model)
    typed = profile or (values.pop(unknown)[:MAX_TEXT] if unknown else "")
    if typed and (strict or not _is_own_design(rules, typed, model)):
        return Base(_profile(rules, typed, model), numbered="name" not in values)
    if typed:
        return _own_design(rules, typed, values, model, described)
    if not (name := values.get("name", "")[:MAX_TEXT]):
        raise BadValue("name", "It must be filled in, unless the piece has a profile.")
    if kind:
        return Base(_blank(model))
    if namesake := stock.profile(rules, name, Piece):
        del values["name"]
        return Base(namesake, numbered=True)
    if namesake := _stock(rules, _SERIAL.sub("", name), described or Piece):
        return Base(namesake)
    if described:
        return Base(_blank(described), remarks=(_DEFAULTS.format(described.noun),))
    raise BadValue("profile", f"It must be a stock profile such as Soldier, or else give a kind: {', '.join(kinds())}.")


def _own_design(
    rules: HouseRules, typed: str, values: dict[str, str], kind: type[Piece], described: type[Piece] | None
) -> Base:
    """It starts from a profile that its name holds, as "Heavy tank" does, or else from its kind's defaults."""
    first, *_, last = typed.split() * 2
    if relative := _stock(rules, last, kind) or _stock(rules, first, kind):
        piece, remark = relative, f"Read as a {relative.name}, with the file's values."
    elif described:
        piece, remark = _blank(described), _DEFAULTS.format(described.noun)
    else:
        return Base(_profile(rules, typed, kind))  # which refuses, with the nearest names
    numbered = "name" not in values
    values.setdefault("name", typed)
    return Base(piece, numbered, (f"{brief(typed)} isn't a stock profile. {remark}",))


def _sort_identifying(rules: HouseRules, values: dict[str, str]) -> str | None:
    """Move values under headings such as Type or Unit to profile, kind or name. Returns a heading that is left."""
    headings = {synonyms.meant(column, IDENTIFYING): column for column in values}
    found = [headings[heading] for heading in IDENTIFYING if heading in headings]
    for target, names in (("profile", stock.profiles(rules, Piece)), ("kind", kinds())):
        for column in found:
            if not values.keys() & {"profile", "kind"} and synonyms.meant(values[column], names):
                values[target] = values.pop(column)
    left = [column for column in found if column in values]
    if left and "name" not in values:
        values["name"] = values.pop(left.pop())
    is_known = values.keys() & {"profile", "kind"} or stock.profile(rules, values.get("name", "")[:MAX_TEXT], Piece)
    return left[0] if left and not is_known else None


def _described_kind(values: Mapping[str, str], among: type[Piece]) -> type[Piece] | None:
    """The kind that the most of the row's values fit, if enough do and it isn't a toss-up between games."""
    scores = {blank: _fitting(blank, values) for blank in blanks() if isinstance(blank, among)}
    best = [blank for blank, score in scores.items() if score == max(*scores.values(), _ENOUGH)]
    return type(best[0]) if len({ruleset_of(blank).game for blank in best}) == 1 else None


def _fitting(blank: Piece, values: Mapping[str, str]) -> int:
    known, names = columns(blank), ("weapons", *field_names(blank))
    given = {synonyms.meant(heading, names): text for heading, text in values.items()}
    own = (column for column in given if column and column not in Piece.model_fields)
    return sum(_fits(known.get(column), given[column]) for column in own)


def _fits(cell: Cell | None, text: str) -> bool:
    if cell is None or isinstance(cell.value, tuple | bool) or (cell.choices and cell.choice(text)):
        return True
    # A number or shorthand, as in "15" or "Veteran/1", but a bare number is no choice of words.
    return any(map(str.isdigit, text)) and not (cell.choices and text.isdecimal())


def _stock(rules: HouseRules, typed: str, kind: type[Piece]) -> Piece | None:
    profiles = stock.profiles(rules, kind)
    return profiles.get(synonyms.meant(typed, profiles) or "")


def _is_own_design(rules: HouseRules, typed: str, kind: type[Piece]) -> bool:
    """Whether the name is no stock profile's, nor the start of one or a slip for one."""
    names, typed = stock.profiles(rules, Piece), typed[:MAX_TEXT]
    return not (_stock(rules, typed, kind) or matching(typed, names) or near_misses(fold(typed), map(fold_name, names)))


def _profile(rules: HouseRules, typed: str, kind: type[Piece]) -> Piece:
    profiles = stock.profiles(rules, kind)
    with blaming("profile"):
        return (
            _stock(rules, typed, kind)
            or profiles[pick(stock.meant(rules, typed, kind), profiles, f"stock {kind.noun}")]
        )
