import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import upcard
from upcard import BadInput, Rules
from upcard.gym import FIELDS, action_mask, optimal_value, policy_value

ID = "upcard.gym:upcard/Blackjack-v0"
STAND, HIT, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(7)
TOTAL, UPCARD, INSURED = map(FIELDS.index, ("total", "upcard", "insured"))


def reckless(observations):
    """Makes every kind of move, illegal ones too. For one observation or a batch."""
    total, mask = observations[..., TOTAL], action_mask(observations)
    action = np.where(total < 15 + 5 * observations[..., INSURED], HIT, STAND)
    action = np.where((total == 11) | (total == 18), DOUBLE, action)
    action = np.where((total == 16) & (observations[..., UPCARD] > 8), SURRENDER, action)
    action = np.where(mask[..., SPLIT], SPLIT, action)
    return np.where(mask[..., INSURE] & (total < 19), INSURE, action)


@pytest.mark.parametrize(
    ("table", "keep_shoe"),
    [("vegas", False), ("downtown", True), ("spanish", True), ("ti83", False)],
)
def test_gymnasiums_own_checks(table, keep_shoe):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(ID, table=table, keep_shoe=keep_shoe).unwrapped)


@pytest.mark.parametrize(
    "table", ["atlantic", "european", "ti83", "spanish", "freebet", "exposure"]
)
def test_the_exact_value_of_a_policy_is_its_mean_reward(table):
    envs = gymnasium.make_vec(ID, 8192, table=table)
    observations, rewards = envs.reset(seed=1)[0], []
    for _ in range(300):
        observations, reward, over, _, _ = envs.step(reckless(observations))
        rewards.append(reward[over])
    assert observations in envs.observation_space
    rewards = np.concatenate(rewards[20:])  # the first to end are the shortest
    exact = policy_value(table, lambda observation: int(reckless(observation)))
    assert rewards.mean() == pytest.approx(exact, abs=4 * rewards.std() / len(rewards) ** 0.5)
    assert exact < optimal_value(table) == upcard.edge(table)


def test_insuring_every_hand_costs_what_the_tens_say():
    def policy(insures):
        return lambda seen: INSURE if insures and action_mask(seen)[INSURE] else STAND

    cost = policy_value("vegas", policy(True)) - policy_value("vegas", policy(False))
    assert cost == pytest.approx((1.5 * 96 / 311 - 0.5) / 13)


def episodes(env, seed, count):
    env.reset(seed=seed)
    for _ in range(count):
        observation, info = env.reset()
        over = False
        while not over:
            assert (info["action_mask"] == action_mask(observation)).all()
            yield observation.tolist()
            observation, _, over, _, info = env.step(int(reckless(observation)))


def test_a_seed_gives_the_same_rounds():
    env = gymnasium.make(ID, keep_shoe=True)
    assert [*episodes(env, 5, 99)] == [*episodes(env, 5, 99)] != [*episodes(env, 6, 99)]


def test_the_hole_card_is_not_among_the_cards_seen_until_the_round_is_over():
    env, before, shuffles = gymnasium.make(ID, table="single", keep_shoe=True), 0, 0
    env.reset(seed=1)
    before = env.step(STAND)[0][len(FIELDS) :].sum()
    for _ in range(200):
        observation, info = env.reset()
        seen = observation[len(FIELDS) :].sum()
        shuffles += seen < before
        assert (seen < before) == (before >= 32)
        if info["action_mask"].sum() > 1:
            assert seen in (3, before + 3)
        over = False
        while not over:
            observation, _, over, _, _ = env.step(STAND)
        before = observation[len(FIELDS) :].sum()
    assert shuffles > 20


def test_an_illegal_action_stands_and_says_so():
    ends = []
    for action in (STAND, SURRENDER):
        env = gymnasium.make(ID, table=Rules(insurance=False))
        env.reset(seed=2)
        observation, reward, over, _, info = env.step(action)
        ends.append((observation.tolist(), reward, over))
        assert info["illegal_action"] is (action == SURRENDER)
    assert ends[0] == ends[1]
    with pytest.raises(ResetNeeded):
        env.step(STAND)
    env.reset()
    tables = gymnasium.make_vec(env.spec.id, 2)
    tables.reset()
    for wrong in 7, 1.7, "hit", None:
        with pytest.raises(BadInput, match=f"'{wrong}' is not an action"):
            env.step(wrong)
        with pytest.raises(BadInput, match=f"'{wrong}' is not an action"):
            tables.step([wrong, wrong])


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("has_begun", [False, True])
def test_a_copy_plays_on_by_itself_as_the_original_does(copied, has_begun):
    one, many = gymnasium.make(ID, keep_shoe=True), gymnasium.make_vec(ID, 3, keep_shoe=True)
    if has_begun:
        one.reset(seed=1)
        many.reset(seed=1)
    seed = None if has_begun else 1

    def steps(tables):
        seen = [tables.reset(seed=seed)[0]]
        for _ in range(30):
            seen.append(tables.step(reckless(seen[-1]))[0])
        return np.array(seen).tolist()

    assert [*episodes(copied(one), seed, 30)] == [*episodes(one, seed, 30)]
    assert steps(copied(many)) == steps(many)
