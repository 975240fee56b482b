"""Parsing and rolling beside d20, on input that neither has seen before."""

import time
from itertools import product

import d20

from rules.actions.roll import RollDiceCommand
from rules.actions.throwing import prepare, throw
from rules.core.people import Actor
from rules.dice.notation import parse
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.running import perform

SHAPES = ["d20", "3d6kh1", "4d6kh3", "2d8+1d4", "10d6"]
TURNS, MODIFIERS = 9, 99
TABLE, ACTOR, DICE = Table(), Actor(id="1", name="Ann"), SeededDice(b"public", b"secret", "1")


def dice_alone(text):
    ctx = ActionContext(TABLE, ACTOR, "1", DICE)
    with ctx.rolling():
        return throw(ctx, "roll", prepare(TABLE, parse(text).roll, None).dice, ACTOR.id).total


def whole_command(text):
    return perform(RollDiceCommand(dice=text), ActionContext(TABLE, ACTOR, "1", DICE)).result.roll.total


def theirs(text):
    return d20.roll(text).total


def microseconds(roll, texts):
    start = time.process_time()
    for text in texts:
        roll(text)
    return (time.process_time() - start) / len(texts) * 1e6


def main():
    for ours, shape in product([dice_alone, whole_command], SHAPES):
        turns = [[f"{shape}+{modifier}-{turn}" for modifier in range(MODIFIERS)] for turn in range(TURNS)]
        pairs = [(microseconds(ours, texts), microseconds(theirs, texts)) for texts in turns]
        best, rival = map(min, zip(*pairs, strict=True))
        print(f"{ours.__name__}, {shape}+a-b: {best:.0f} µs against {rival:.0f}, ratio {best / rival:.2f}")


if __name__ == "__main__":
    main()
