"""The published returns with a cut card. They need the derived chart and the simulator together."""

import pytest

from tests.support import reference
from upcard import load_table
from upcard.sim.simulation import simulate

WITH_A_CUT_CARD = [row for row in reference("basic.csv") if row["method"] == "simulated"]


@pytest.mark.parametrize("row", WITH_A_CUT_CARD, ids=lambda row: row["set"])
def test_the_basic_chart_with_a_cut_card(row):
    result = simulate(load_table("vegas", [row["set"]]), 3e6, seed=3, workers=1)
    assert result.stderr < 1e-4
    assert result.ev == pytest.approx(float(row["ev"]), abs=5e-5 + 3.5 * result.stderr)
