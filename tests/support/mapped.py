"""A tactical game on a map, played through the pure rules."""

from rules.actions.maps import PlaceCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.map.layout import Layout
from rules.map.toml_file import read_table
from tests.support.game import Game

OPEN = "\n".join(["." * 12] * 12)


def strip(keys):
    """A map that is one hex wide: A1 at the top, and each next hex to the south."""
    return "\n".join(keys)


class MappedGame(Game):
    def __init__(self, terrain=OPEN, settings=None, **keys):
        super().__init__("tactical", **settings or {})
        hex_map = read_table({"terrain": terrain, **keys}) if isinstance(terrain, str) else terrain
        self.table = self.table.but(map=Layout(terrain=hex_map), auto_defenders=("ann", "bob"))

    def deploy(self, who, profile, where, name=None, /, **cells):
        """Add a stock piece, standing as in "A1 S"."""
        self.place(self.add(who, profile, name, **cells).name, where)

    def place(self, name, where):
        place, _, facing = where.partition(" ")
        self.do(self[name].owner, PlaceCommand(piece=name, hex=place, facing=facing or None))

    def move(self, name, to=None, /, rolls=None, **options):
        return self.do(self[name].owner, MoveCommand(piece=name, to=to, **options), **rolls or {})

    def where(self, name):
        return str(self.table.position(self[name]))
