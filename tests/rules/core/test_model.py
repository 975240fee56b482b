import pytest
from pydantic import ValidationError

from rules.stargrunt.models.squad import Squad


@pytest.mark.parametrize("change", [{"supression": 2}, {"suppression": 9}, {"confidence": "Cheerful"}])
def test_a_misspelt_field_or_a_bad_value_fails_at_once(change):
    with pytest.raises(ValidationError):
        Squad(name="Alpha").but(**change)


def test_a_changed_copy_keeps_the_rest_and_leaves_the_original():
    squad = Squad(name="Alpha", figures=5)
    assert (squad.but(suppression=2), squad.suppression) == (Squad(name="Alpha", figures=5, suppression=2), 0)
