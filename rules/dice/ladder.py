"""Reading Stargrunt dice: each must beat the opposing roll by itself."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

LADDER = (4, 6, 8, 10, 12)

Success: TypeAlias = Literal["none", "minor", "major"]


def success(faces: Iterable[int], against: int) -> Success:
    higher = sum(face > against for face in faces)
    return "none" if higher == 0 else "minor" if higher == 1 else "major"
