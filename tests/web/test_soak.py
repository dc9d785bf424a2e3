import phone_soak
import pytest

pytestmark = pytest.mark.slow


@pytest.mark.usefixtures("qapp")
def test_each_acknowledged_command_counts_once_through_a_bad_network_and_kills(capsys):
    phone_soak.main(commands=400, kills=4)
    assert "each exactly once" in capsys.readouterr().out
