import copy
import pickle
import weakref

import pytest

from rules.core.memo import MOST, memoised
from rules.core.model import FrozenModel


class Force(FrozenModel):
    names: list[str]


class Answer:
    pass


@memoised
def answer(force, about=None):
    return Answer()


def test_a_result_is_remembered_for_the_same_value_and_not_for_an_equal_one():
    force = Force(names=["Hunter"])
    assert answer(force) is answer(force) is not answer(Force(names=["Hunter"]))
    assert answer(force, about=1) is not answer(force, about=2)


def test_a_new_argument_never_gets_the_result_of_one_that_has_gone():
    force, total = Force(names=[]), memoised(lambda force, numbers: sum(numbers))
    assert [total(force, [number, 1]) for number in range(50)] == list(range(1, 51))


def test_results_go_with_their_value():
    force = Force(names=[])
    result = weakref.ref(answer(force))
    assert result()
    del force
    assert result() is None


def test_a_value_keeps_only_so_many_results():
    force = Force(names=[])
    results = [weakref.ref(answer(force, [])) for _ in range(3 * MOST)]
    assert sum(bool(result()) for result in results) <= MOST


@pytest.mark.parametrize("copied", [Force.but, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_results_are_no_part_of_the_value(copied):
    force, unasked = Force(names=["Hunter"]), Force(names=["Hunter"])
    first = answer(force)
    assert force == unasked
    assert (force.model_dump_json(), pickle.dumps(force)) == (unasked.model_dump_json(), pickle.dumps(unasked))
    assert answer(copied(force)) is not first
