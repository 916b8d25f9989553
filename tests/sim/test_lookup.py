import numpy as np
import pytest
from numba import njit

from upcard.sim.kernel import lookup
from upcard.sim.kernel.lookup import add_looked_up


@pytest.mark.parametrize("is_known", [True, False])
def test_on_this_processor_and_on_an_unknown_one(monkeypatch, is_known):
    if not is_known:
        plain = lookup.shuffle_for("riscv64-unknown-linux-gnu", "generic", "")
        monkeypatch.setattr(lookup, "shuffle_for", lambda *_: plain)

    @njit
    def add(sums, table, first, keys):
        for at in range(0, len(keys), 16):
            add_looked_up(sums, table, first, keys, at)

    random = np.random.default_rng(0)
    keys, table = random.permutation(256).astype(np.uint8), random.integers(-128, 128, 256, np.int8)
    for first in (0, 16, 48):
        sums = np.full(256, 70_000, np.int32)
        add(sums, table, first, keys)
        assert (sums - 70_000 == table[keys] * (keys // 16 == first // 16)).all()
