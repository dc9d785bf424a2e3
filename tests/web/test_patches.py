from hypothesis import given
from hypothesis import strategies as st

from recordsheet.web.server.patches import patch_between, pieces_of

PIECES = st.lists(st.sampled_from(["", "a", "a long enough piece", "another long piece", "a third long piece"]))


@given(PIECES, PIECES)
def test_a_patch_leads_from_the_old_view_to_the_new(old, new):
    runs = ([part] if isinstance(part, str) else old[slice(*part)] for part in patch_between(old, new))
    assert [piece for run in runs for piece in run] == new


def test_a_unit_that_moves_to_the_end_of_a_long_list_costs_a_few_parts():
    units = [f'{{"name": "Unit {number}"}}' for number in range(500)]
    old, new = pieces_of(",".join(units)), pieces_of(",".join([*units[:9], *units[10:], units[9]]))
    assert len(patch_between(old, new)) <= 5
