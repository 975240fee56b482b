"""The veteran computer player. It weighs each place by what it could do there, and what could be done to it."""

from collections.abc import Iterator

from rules.battles.victory import in_action
from rules.computer.objectives import Objectives
from rules.core.piece import Piece
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import layout
from rules.engine.ground.threats import enemies_seen, points_of_interest
from rules.engine.request import Request
from rules.engine.tactics import Stance, Strike, Tactics
from rules.engine.turns.activation import KeptActivation
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY

# All in units of average strength.
CAUTION = 0.5  # an enemy has other targets, and may fall before it fires
UNSEEN = 0.4  # how much of that a contact counts for
PULL = 0.12  # for each round's travel toward the fighting
COMPANY = 0.01  # for each hex from its nearest friend, beyond `CLOSE`
CLOSE = 3
WORTHWHILE = 0.005  # the least that a move or an attack must gain


def wishes(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    """What it would like to order, best first, legal or not."""
    yield from tactics.answers(decision)
    if not isinstance(decision, KeptActivation):
        for firer in decision.units if tactics.view.round else ():
            yield from _Appraisal(tactics, tactics.view.pieces[firer]).attacks(decision)
        return
    unit = _next_unit(tactics, decision)
    if tactics.view.position(unit):
        yield from _Appraisal(tactics, unit).activation()
    yield decision.ending(unit)


def _next_unit(tactics: Tactics, decision: KeptActivation) -> Piece:
    """Those nearest the enemy go first, as they find the targets for the rest."""
    view = tactics.view
    if view.turns.acting in decision.ready:
        return view.pieces[view.turns.acting]
    units = [view.pieces[unit] for unit in decision.ready]
    sights = points_of_interest(view, units[0])
    return min(units, key=lambda unit: min(map(at.hex.distance, sights)) if (at := view.position(unit)) else 0)


class _Appraisal:
    """The field as it matters to one unit."""

    def __init__(self, tactics: Tactics, unit: Piece) -> None:
        view = tactics.view
        self._tactics, self._unit = tactics, unit
        own = [piece for piece in in_action(view) if piece.side == unit.side]
        self._average = max(1, sum(piece.fighting_strength for piece in own) / max(1, len(own)))
        self._friends = [at.hex for piece in own if piece.id != unit.id and (at := view.position(piece))]
        self._objectives = Objectives(tactics, unit)
        self._enemies = enemies_seen(view, unit)
        self._prizes = {
            e.id: e.fighting_strength / self._average + self._objectives.bounty(at) for e, at in self._enemies
        }
        recent = (contact for contact in layout(view).known_by(EVERYBODY).contacts if contact.round >= view.round - 1)
        # After the last round only those who are yet to act can do any harm.
        spent = () if self._objectives.rounds_left else view.turns.done
        self._threats = [(enemy, place, 1.0) for enemy, place in self._enemies if enemy.id not in spent]
        self._threats += [(unit, contact.hex, UNSEEN) for contact in recent]  # for want of better, one like itself

    def activation(self) -> Iterator[Request]:
        tactics, unit = self._tactics, self._unit
        yield from tactics.necessities(unit)
        yield from tactics.before_moving(unit)
        yield from self._moves()
        strikes = self._strikes()
        yield from tactics.before_striking(unit, next(iter(strikes), None))
        yield from (strike.order for strike in strikes)
        yield from tactics.before_ending(unit, self._exposure)

    def attacks(self, decision: Awaited) -> Iterator[Request]:
        """Those that would answer a chance to fire out of turn."""
        view = self._tactics.view
        return filter(None, (decision.takes(view, view.actor, strike.order) for strike in self._strikes()))

    def _strikes(self) -> list[Strike]:
        gains = [
            (strike.share * self._prizes.get(strike.target.id, 0), strike)
            for strike in self._tactics.strikes(self._unit)
        ]
        return [strike for gain, strike in sorted(gains, key=lambda each: -each[0]) if gain > WORTHWHILE]

    def _moves(self) -> Iterator[Request]:
        tactics, staying = self._tactics, self._tactics.staying(self._unit)
        if not (stances := list(tactics.moves(self._unit))):
            return
        to_go = tactics.rounds_to(self._unit, self._destination(staying.at.hex))

        def promise(stance: Stance) -> float:
            place = stance.at.hex
            apart = max(0, min(map(place.distance, self._friends), default=0) - CLOSE)
            gain = max(
                (tactics.firepower(stance, enemy) * self._prizes[enemy.id] for enemy, _ in self._enemies), default=0
            )
            return gain + self._objectives.worth(place, to_go) - PULL * to_go(place) - COMPANY * apart

        # Exposure only ever subtracts, so working it out stops as soon as a place can't win.
        best, merit = staying, promise(staying) - self._stake(staying) * self._exposure(staying) + WORTHWHILE
        for most, stance in sorted(((promise(stance), stance) for stance in stances), key=lambda each: -each[0]):
            if most <= merit:
                break
            stake = self._stake(stance)
            if (net := most - stake * self._exposure(stance, enough=(most - merit) / stake if stake else 1)) > merit:
                best, merit = stance, net
        if best is not staying:
            yield tactics.move_order(best)

    def _destination(self, start: Hex) -> Hex:
        view = self._tactics.view
        return self._objectives.assigned or min(points_of_interest(view, self._unit), key=start.distance)

    def _stake(self, stance: Stance) -> float:
        """What losing the whole unit there counts for."""
        return CAUTION * (self._unit.fighting_strength / self._average + self._objectives.bounty(stance.at.hex))

    def _exposure(self, stance: Stance, enough: float = 1) -> float:
        """The share of itself that it would lose if every enemy fired on it, or any share that is over `enough`."""
        left = 1.0
        for enemy, place, weight in sorted(self._threats, key=lambda threat: stance.at.hex.distance(threat[1])):
            left *= 1 - weight * self._tactics.exposure(stance, enemy, place)
            if 1 - left > enough:
                break
        return 1 - left
