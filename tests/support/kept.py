"""Games with kept turns, played through the pure rules with the steps that take themselves."""

from random import Random

from rules.battles.ending import BattleEnded
from rules.battles.flow import next_step
from rules.battles.plans.following import planned_step
from rules.battles.sides import TakeSide
from rules.battles.starting import StartBattle
from rules.battles.stock import stock_scenario
from rules.core.memo import memoised
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.running import perform
from rules.engine.turns.waiting import awaited, passing
from rules.engine.viewing import view_of
from tests.support.battles import scenario
from tests.support.game import actor, reloaded
from tests.support.mapped import OPEN, MappedGame
from tests.support.scripted import ScriptedDice


class KeptGame(MappedGame):
    """`outcomes` are those of the last order and of the automatic steps after it, which share its scripted dice."""

    seed = None  # set it for seeded dice in place of scripted ones

    def __init__(self, terrain=OPEN, settings=None, **keys):
        super().__init__(terrain, settings, **keys)
        self.table = self.table.but(settings=self.table.settings.but(turns="kept"), auto_defenders=())

    def do(self, who, action, /, **rolls):
        scripted, self.outcomes = ScriptedDice(rolls), []
        step = (actor(who) if isinstance(who, str) else who, action)
        while step:
            origin = str(next(self._origins))
            dice = SeededDice(self.seed, b"", origin) if self.seed else scripted
            self.outcomes.append(perform(step[1], ActionContext(self.table, step[0], origin, dice)))
            self.table = self.outcomes[-1].table
            step = next_step(self.table) or planned_step(self.table)
        scripted.assert_spent()
        self.outcome = self.outcomes[0]
        assert reloaded(self.table) == self.table
        return self.outcome.result

    def results(self, kind):
        return [outcome.result for outcome in self.outcomes if isinstance(outcome.result, kind)]

    @property
    def waiting(self):
        """Each person whom the game waits for, with what for."""
        return [(user, decision.task) for decision in awaited(self.table) for user in decision.players(self.table)]

    @property
    def ready(self):
        return [self.table.pieces[unit].name for decision in awaited(self.table) for unit in decision.units]


def joined(scenario, seed=b"any", **start):
    """A battle with seeded dice, in which Ann has North and Bob has South."""
    game = KeptGame()
    game.seed = seed
    game.do("ann", StartBattle(scenario=scenario, **start))
    game.do("bob", TakeSide(side="South"))
    return game


@memoised
def answers(view):
    """What the viewer's panels list for the decision before them, whichever unit is in hand."""
    return [answer for unit in Turn(view).ready or [""] for answer in Turn(view, unit).answers()]


def play_at_random(scenario, seed):
    """A whole battle of ann's against bob's. It yields the game after each order."""
    game, random = KeptGame(), Random(seed)
    game.seed = b"%d" % seed
    game.do("ann", StartBattle(scenario=stock_scenario(scenario, str(seed))))
    game.do("bob", TakeSide(side=game.table.battle.free_sides[0]))
    while game.table.battle:
        who, _ = random.choice(game.waiting)
        view = view_of(game.table, who)
        kinds = {}
        for answer in answers(view):
            kinds.setdefault(answer.tag, []).append(answer)
        # By kind first, or hexes would crowd out everything else.
        shuffled = (
            a for kind in random.sample(list(kinds.values()), len(kinds)) for a in random.sample(kind, len(kind))
        )
        game.do(who, next(with_plans(view, shuffled))[0])
        yield game


def pass_until(game, done):
    while not done():
        who, _ = game.waiting[0]
        game.do(who, passing(game.table, actor(who)))


def to_round(game, number):
    pass_until(game, lambda: game.table.round == number)


def passed_to_the_end(game):
    pass_until(game, lambda: not game.table.battle)
    return game.results(BattleEnded)[0]


def begun(game, *pieces, **keys):
    """A battle in which North is to act, and South is yet to."""
    battle = joined(scenario(*pieces, game=game, **keys))
    return until_north_acts(battle)


def until_north_acts(battle):
    pass_until(battle, lambda: battle.waiting == [("ann", "act")])
    return battle


def turn_of_north(*pieces, last=False, **keys):
    return north_first(scenario(*pieces, **{"rounds": 1 if last else 8} | keys))


def north_first(battle):
    game = joined(battle)
    game.do("ann", GiveOrdersCommand(initiative="level", first="me"))
    game.do("bob", GiveOrdersCommand(initiative="level", first="them"))
    return game
