"""A step that is made from an action has only the keys that are meant for players."""

import pytest
from table import Skirmish

from recordsheet.text.errors import Refusal


def test_a_private_field_of_an_action_is_no_key_of_its_step():
    action, _ = Skirmish().plan("end phase")
    assert action.moves_on is False
    with pytest.raises(Refusal, match='"moves_on" is not a known key'):
        Skirmish().plan("end phase", moves_on=True)
