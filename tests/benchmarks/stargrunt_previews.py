"""How long the costliest Stargrunt previews take, cold: python -m tests.benchmarks.stargrunt_previews"""

from time import perf_counter

from rules.stargrunt.combat.assault import AssaultCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.overrun import OverrunCommand
from tests.support.game import Game


def main():
    game = Game("stargrunt")
    for who in ("ann", "bob"):
        support = "grenade launcher, grenade launcher, grenade launcher"
        game.add(who, "Elite squad", f"{who} squad", figures=20, support=support, anti_tank="specialized")
        game.add(who, "Elite tank", f"{who} tank", size=5)
    previews = {
        "fire, five d12 against a d4": FireAtCommand(shooter="ann squad", target="bob squad", range=1),
        "fire, five d12 against a d12": FireAtCommand(shooter="ann squad", target="bob squad", range=60),
        "overrun": OverrunCommand(vehicle="ann tank", target="bob squad", distance=9),
        "assault": AssaultCommand(squad="ann squad", vehicle="bob tank", distance=9),
    }
    for name, preview in previews.items():
        start = perf_counter()
        game.forecast("ann", preview)
        print(f"{(perf_counter() - start) * 1000:6.1f} ms  {name}")


if __name__ == "__main__":
    main()
