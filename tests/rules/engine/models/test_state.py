import pytest
from pydantic import ValidationError

from rules.engine.models.progress import Turns
from rules.engine.models.settings import Settings
from rules.engine.models.state import Table


def test_a_table_with_a_new_part_is_the_table_that_would_be_built_with_it():
    before, turns = Table(round=2), Turns(done=("a",))
    after = before.but(turns=turns)
    assert after == Table(round=2, turns=turns) == Table.model_validate_json(after.model_dump_json())
    assert before.turns == Turns()
    assert not after.model_fields_set


@pytest.mark.parametrize("changes", [{"turns": Settings()}, {"turn": Turns()}, {"turns": Turns(), "round": "soon"}])
def test_a_wrong_part_is_still_refused(changes):
    with pytest.raises(ValidationError):
        Table().but(**changes)
