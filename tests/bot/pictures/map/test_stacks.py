"""Tokens on small hexes are as large as their neighbours allow."""

from bot.pictures.map.picture import MapPicture, Token
from bot.pictures.map.stacks import arranged
from bot.pictures.map.window import window_for
from rules.map.hexes import Hex
from tests.rules.map.maps import drawn


def test_tokens_in_neighbouring_hexes_shrink_and_so_stay_in_them_with_their_labels():
    tokens = tuple(Token(Hex.named(place), 0, "1") for place in ("E5", "E6", "P10"))
    picture = MapPicture(drawn(["." * 24] * 16), sides=("North",), tokens=tokens)
    window = window_for(picture)
    first, second, alone = placed = arranged(picture, window)
    assert first.unit == second.unit < alone.unit
    assert all(each.centre == window.centre(each.piece.hex) and each.labelled for each in placed)
