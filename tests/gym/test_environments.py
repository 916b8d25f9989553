import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import upcard
from tests.support import examples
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
        check_env(gymnasium.make(ID, table=table, keep_shoe=keep_shoe, render_mode="ansi"))


@pytest.mark.parametrize(
    "table", ["atlantic", "european", "ti83", "spanish max_doubles=3", "freebet", "exposure"]
)
def test_the_exact_value_of_a_policy_is_its_mean_reward(table):
    envs = gymnasium.make_vec(ID, 8192, table=table)
    observations, rewards = envs.reset(seed=1)[0], []
    for _ in range(examples(150)):
        observations, reward, over, _, _ = envs.step(reckless(observations))
        rewards.append(reward[over])
    assert observations in envs.observation_space
    rewards = np.concatenate(rewards[20:])  # the first to end are the shortest
    exact = policy_value(table, reckless, batch=True)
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
        assert info["illegal_action"] is np.bool(action == SURRENDER)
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


def test_a_tables_keys_are_keywords():
    one, many = gymnasium.make(ID, decks=2), gymnasium.make_vec(ID, 2, table="vegas", decks=2)
    assert one.rules == many.rules == upcard.load_table("vegas decks=2").rules


def test_the_frameskip_that_torchrl_passes_is_not_taken_for_a_key():
    assert gymnasium.make(ID, frameskip=1).rules == upcard.load_table("vegas").rules
    with pytest.raises(BadInput, match="none can be skipped"):
        gymnasium.make(ID, frameskip=4)


def test_a_batch_is_one_call_and_gives_the_same_value():
    shapes = []

    def model(observations):
        shapes.append(observations.shape)
        return reckless(observations)

    assert policy_value("atlantic", model, batch=True) == policy_value("atlantic", reckless)
    assert [width for _, width in shapes] == [len(FIELDS)]


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda rows: (reckless(rows), None), "one action for each"),
        (lambda rows: 0, "one action for each"),
        (lambda rows: np.full(len(rows), 9), "'9' is not an action"),
        (lambda rows: np.random.default_rng(1).integers(2, size=len(rows)), "in two ways"),
    ],
)
def test_a_bad_batch_is_refused(policy, message):
    with pytest.raises(BadInput, match=message):
        policy_value("vegas", policy, batch=True)


@pytest.mark.parametrize(
    ("table", "cards", "actions", "net"),
    [
        ("vegas", "T 9 6 T 5", [HIT], 1),
        ("vegas decks=infinite", "A 9 K 9", [STAND], 1.5),
        ("vegas", "8 A 8 5 3 T T T T", [INSURE, SPLIT, DOUBLE, STAND], 2.5),
        ("european", "T 9 T T", [STAND], 1),
        ("spanish", "7s 9 7s 9 7s", [HIT], 3),
        ("spanish max_doubles=3", "2 9 3 9 2 3 T", [DOUBLE, DOUBLE, DOUBLE, STAND], 8),
    ],
)
def test_given_cards_are_dealt_first(table, cards, actions, net):
    one, many = gymnasium.make(ID, table=table), gymnasium.make_vec(ID, 2, table=table)
    one.reset(options={"cards": cards})
    many.reset(options={"cards": cards})
    for action in actions:
        assert one.action_masks()[action] and many.action_masks()[:, action].all()
        reward, rewards = one.step(action)[1], many.step([action, action])[1]
    assert [reward, *rewards] == [net] * 3


@pytest.mark.parametrize("keep_shoe", [False, True])
def test_where_a_hand_may_double_again_an_agent_sees_how_often_it_has(keep_shoe):
    env = gymnasium.make(ID, table="spanish", max_doubles=3, keep_shoe=keep_shoe)
    seen = [env.reset(options={"cards": "2 9 3 9 2 3 T"})[0]]
    seen += [env.step(DOUBLE)[0] for _ in range(3)]
    assert [observation[len(FIELDS)] for observation in seen] == [0, 1, 2, 3]
    assert seen[0][len(FIELDS) + 1 :].tolist() == [0, 1, 1, 0, 0, 0, 0, 0, 1, 0] * keep_shoe


def test_a_policy_that_goes_by_its_doubles_is_valued_so():
    def doubling_up_to(most):
        def policy(seen):
            is_low = (seen[..., TOTAL] < 12) & (seen[..., -1] < most)
            return np.where(is_low, DOUBLE, STAND)

        return policy

    keys = {"batch": True, "max_hands": 1, "insurance": False}
    twice = policy_value("vegas", doubling_up_to(2), max_doubles=3, **keys)
    assert twice == pytest.approx(policy_value("vegas", doubling_up_to(3), max_doubles=2, **keys))
    assert twice != pytest.approx(policy_value("vegas", doubling_up_to(3), max_doubles=3, **keys))


def test_given_cards_come_out_of_a_full_shoe_and_serve_one_round():
    tables = gymnasium.make_vec(ID, 200, table="single", keep_shoe=True)
    for _ in range(9):
        tables.reset(seed=None, options={"cards": "5 5 5 5"})
    observations = tables.step([HIT] * 200)[0]
    assert set(observations[:, TOTAL]) == {12, 13, 14, 16, 17, 18, 19, 20, 21}
    tables.reset(options={"cards": "T 9 T T 2 2 2 2"})
    tables.step([STAND] * 200)
    assert len(set(tables.step([STAND] * 200)[0][:, UPCARD])) == 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"card": "T"}, "'card' is not an option"),
        ({"cards": "T X"}, "'X' is not a card"),
        ({"cards": 12}, "'12' is not a card"),
        ({"cards": "A A A A A"}, "Impossible cards"),
        ("T 9 6", "as a dict"),
    ],
)
def test_bad_options_are_refused(options, message):
    for env in gymnasium.make(ID, decks=1), gymnasium.make_vec(ID, 2, decks=1):
        with pytest.raises(BadInput, match=message):
            env.reset(options=options)


def test_a_round_is_rendered_without_its_hole_card_until_it_is_over():
    env = gymnasium.make(ID, render_mode="ansi")
    env.reset(options={"cards": "T 9 6 8 4"})
    assert env.render().splitlines()[:2] == ["Dealer  9: 9", "You     T 6: 16"]
    env.step(HIT)
    env.step(SPLIT)  # illegal, so it stands
    assert env.render().splitlines()[:2] == ["Dealer  9 8: 17", "You     T 6 4: 20"]


def test_every_round_can_be_rendered():
    tables = gymnasium.make_vec(ID, 8, table="spanish max_doubles=3", render_mode="ansi")
    observations = tables.reset(seed=1)[0]
    for _ in range(60):
        observations, _, _, _, _ = tables.step(reckless(observations))
        for text, has_choice in zip(tables.render(), tables.action_masks().sum(1) > 1, strict=True):
            assert ("The choice is" in text) == has_choice


def test_each_of_a_list_of_seeds_deals_as_one_table_does():
    seeds, tables = [5, 6, 5], gymnasium.make_vec(ID, 3, keep_shoe=True)
    alone = [gymnasium.make(ID, keep_shoe=True).reset(seed=seed)[0].tolist() for seed in seeds]
    assert tables.reset(seed=seeds)[0].tolist() == alone
    assert tables.reset(seed=np.array(seeds))[0].tolist() == alone
    for wrong in [1, 2], [1, 2, -3], "abc":
        with pytest.raises(BadInput, match="each of the 3 tables"):
            tables.reset(seed=wrong)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_generator_of_ones_own_deals_the_cards(make):
    env = make(ID, keep_shoe=True)

    def deals(seed):
        env.np_random = np.random.default_rng(seed)
        return [env.reset()[0].tolist() for _ in range(5)]

    assert deals(1) == deals(1) != deals(2)


@pytest.mark.parametrize("mode", list(gymnasium.vector.AutoresetMode))
def test_every_autoreset_mode_plays_as_gymnasiums_own_does(mode):
    ours = gymnasium.make_vec(ID, 4, autoreset_mode=mode)
    theirs = gymnasium.make_vec(ID, 4, "sync", vector_kwargs={"autoreset_mode": mode})
    assert ours.autoreset_mode is ours.metadata["autoreset_mode"] is mode

    def play(tables):
        observations = tables.reset(seed=[1, 2, 3, 4])[0]
        for _ in range(50):
            observations, rewards, over, _, info = tables.step(reckless(observations))
            yield observations.tolist(), rewards.tolist(), info["action_mask"].tolist()
            if mode.value == "SameStep" and over.any():
                yield np.stack(info["final_obs"][over]).tolist()
            if mode.value == "Disabled" and over.any():
                observations = tables.reset(options={"reset_mask": over})[0]

    assert [*play(ours)] == [*play(theirs)]


def test_every_entry_of_info_has_a_dtype():
    env = gymnasium.make(ID)
    for info in env.reset()[1], env.step(STAND)[4]:
        assert {name: value.dtype for name, value in info.items()} == {
            "action_mask": np.int8,
            "illegal_action": bool,
        }


def test_naming_cards_at_one_table_leaves_the_others_as_they_were():
    def play(options):
        envs = gymnasium.make_vec(ID, 16)
        envs.reset(seed=1)
        envs.reset(options={"reset_mask": np.arange(16) == 0} | options)
        return [envs.step(np.full(16, HIT))[0][1:].tolist() for _ in range(10)]

    assert play({"cards": "T 9 6"}) == play({})


@pytest.mark.parametrize("options", [{"cards": "zz"}, {"card": "T"}])
@pytest.mark.parametrize("tables", [None, 4])
def test_a_reset_that_is_refused_changes_nothing(tables, options):
    env, twin = (gymnasium.make_vec(ID, tables) if tables else gymnasium.make(ID) for _ in range(2))
    env.reset(seed=1)
    twin.reset(seed=1)
    with pytest.raises(BadInput):
        env.reset(seed=2, options=options)
    action = np.full(tables, HIT) if tables else HIT
    assert env.step(action)[0].tolist() == twin.step(action)[0].tolist()
