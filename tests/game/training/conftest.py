from random import Random

import pytest

from tests.game.coach.conftest import kept_answers as kept_answers
from upcard import load_table
from upcard.game.settings import change_settings
from upcard.game.training import Trainer
from upcard.store import Store


@pytest.fixture
def train(solver):
    with Store(None) as store:

        def train(table="vegas", *keys, seed=1, **chosen):
            change_settings(store, store.profile(), chosen)
            return Trainer(store, store.profile(), load_table(table, keys), solver, Random(seed))

        yield train
