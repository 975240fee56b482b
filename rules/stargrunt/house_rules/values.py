"""The ranges that Stargrunt's house-rule keys share."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

Sides: TypeAlias = Literal[4, 6, 8, 10, 12]
Shift: TypeAlias = Annotated[int, Field(ge=-4, le=4)]
Threat: TypeAlias = Annotated[int, Field(ge=0, le=9)]
Multiple: TypeAlias = Annotated[int, Field(ge=1, le=6)]
Class: TypeAlias = Annotated[int, Field(ge=1, le=5)]
ArmorClass: TypeAlias = Annotated[int, Field(ge=0, le=5)]
Levels: TypeAlias = Annotated[int, Field(ge=0, le=4)]
Face: TypeAlias = Annotated[int, Field(ge=0, le=7)]  # on a d6, where 0 and 7 mean always or never
Total: TypeAlias = Annotated[int, Field(ge=-6, le=13)]  # of a d6 and its modifier
Distance: TypeAlias = Annotated[int, Field(ge=1, le=36)]
Arc: TypeAlias = Annotated[int, Field(ge=0, le=90)]
Cost: TypeAlias = Annotated[int, Field(ge=1, le=6)]
AssaultGround: TypeAlias = Literal["open", "urban", "wooded", "rough"]
