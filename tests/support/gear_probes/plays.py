"""Short Heavy Gear plays under a club's rules, which go on whatever those rules make of them."""

from rules.core.refusals import Refusal
from rules.dice.silhouette import net
from rules.engine.context import ActionContext
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.running import perform
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.sensors.detect import DetectCommand
from rules.map.names import parse_hex
from tests.support.game import Game, actor
from tests.support.house_rules import Probes
from tests.support.mapped import MappedGame, strip

probe = Probes(HeavyGearRules)
STOCK = STOCK_RULES.section(HeavyGearRules)
A1, A2 = parse_hex("A1"), parse_hex("A2")
FIELD = strip("." * 12)


class LoadedDice:
    """Every die of a roll shows the face that is given for its label, or else a 3."""

    def __init__(self, faces):
        self._faces = {label.replace("_", " "): face for label, face in faces.items()}

    def faces(self, label, sides, rerolls, *, secret):
        return (min(sides, self._faces.get(label.partition("@")[0], 3)),) * len(rerolls)


class Play(MappedGame):
    """A game with loaded dice. With `terrain` it is a tactical one on that map."""

    def __init__(self, rules, game="tactical", terrain=None, **keys):
        if terrain:
            super().__init__(terrain, **keys)
        else:
            Game.__init__(self, game, **keys)
        self.table = self.table.but(rules=rules, auto_defenders=("gm", "ann", "bob"))

    def do(self, who, action, /, **faces):
        self.outcome = perform(
            action, ActionContext(self.table, actor(who), str(next(self._origins)), LoadedDice(faces))
        )
        self.table = self.outcome.table
        return self.outcome.result

    def allows(self, who, action, /, **faces):
        try:
            self.do(who, action, **faces)
        except Refusal:
            return False
        return True


def soldiers(rules, **foe):
    """Ann's Vale against the GM's Foe."""
    play = Play(rules, "rpg")
    play.add("ann", "Soldier", "Vale")
    play.add("gm", "Soldier", "Foe", **foe)
    return play


def gears(rules, profile="Hunter", game="tactical", **cells):
    """Ann's Gear against Bob's Foe, which is a Jäger."""
    play = Play(rules, game)
    play.add("ann", profile, "Gear", **cells)
    play.add("bob", "Jäger", "Foe", side="South")
    return play


def attacked(play, faces=None, **options):
    return play.do("ann", AttackCommand(target="Foe", **options), **faces or {})


def mapped(rules, ground=FIELD, profile="Hunter", keys=None, **cells):
    """Ann's Gear at the top of a strip of ground, facing down it."""
    play = Play(rules, terrain=ground, **keys or {})
    play.deploy("ann", profile, "A1" if profile in ("Soldier", "Infantry squad") else "A1 S", "Gear", **cells)
    return play


def located(part):
    return f"left {part}" if part in ("arm", "leg", "hand", "foot") else part


def concealments(play, **options):
    looks = play.do("ann", DetectCommand(target="Foe", **options)).looks
    return [(look.detection, net(look.cover)) for look in looks]
