"""Drawing jobs for the workers. They import late, so that the bot's own process needs no Pillow."""

from collections.abc import Sequence

from bot.pictures.map.picture import MapPicture, Still


def jpeg(picture: MapPicture) -> bytes:
    from bot.pictures.map.drawing import draw

    return draw(picture)


def gif(stills: Sequence[Still], limit: int) -> tuple[bytes, int]:
    from bot.pictures.map.animation import animate

    return animate(stills, limit)
