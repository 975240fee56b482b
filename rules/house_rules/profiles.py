"""A club's own stock profiles, built from a roster's columns."""

from collections.abc import Iterable, Mapping

from rules.core.piece import is_taken
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import HouseRules, Profile
from rules.roster.building import build_pieces
from rules.roster.rows import BadRoster, Place, RosterRow

MAX_PROFILES = 30
_ONE_PIECES_OWN = ("side", "count", "group", "pilot", "hex", "facing", "hidden", "notes")


def built(rules: HouseRules, rows: Iterable[Mapping[str, str]], after: tuple[Profile, ...] = ()) -> tuple[Profile, ...]:
    """Each is built under those rules, and may start from an earlier one, or from one of `after`."""
    profiles: tuple[Profile, ...] = ()
    try:
        for number, columns in enumerate(rows, start=1):
            if number > MAX_PROFILES:
                raise Refusal(f"House rules have {MAX_PROFILES} profiles at most.")
            row = RosterRow(Place(f"Profile {number}", "key"), dict(columns))
            profile = _profile(rules.but(profiles=(*after, *profiles)), row)
            if is_taken(profile.piece.name, (earlier.piece for earlier in profiles)):
                raise row.place.fault("name", f"{profile.piece.name} is there twice. Keep one.")
            profiles += (profile,)
    except BadRoster as bad:
        raise Refusal(bad.fault) from None
    return profiles


def _profile(rules: HouseRules, row: RosterRow) -> Profile:
    if "name" not in row.values:
        raise row.place.fault("name", "It must be filled in. Players will add the piece by that name.")
    if stray := next((column for column in _ONE_PIECES_OWN if column in row.values), None):
        raise row.place.fault(stray, "It belongs to one piece, and not to a profile. Leave it out.")
    [recruit] = build_pieces(rules, [row])
    return Profile(columns=row.values, piece=recruit.piece.but(profile=recruit.piece.name))
