from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard import BadInput, Spot, load_table, replay
from upcard.tables.saving import save_copy
from upcard.tables.side_bets import read_pays, read_side_bets


@pytest.mark.parametrize(
    "text",
    [
        'side_bets = ["21+3", "buster"]\nside_bet_pays = ["21+3 flush 9", "buster 8-cards 1000"]',
        'Side-Bets = "21 + 3, Buster"\n'
        'side_bet_pays = "21+3 Flush 9:1, buster 8 cards pays 1,000 to 1"',
        'side_bets = ["21+3", "buster"]\n[side_bet_pays."21+3"]\nflush = 9\n'
        '[side_bet_pays.buster]\n8_cards = "1000:1"',
    ],
)
def test_a_table_file_offers_side_bets_with_its_own_pays(text, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    table = load_table(tmp_path / "mine.toml")
    assert [bet.pays for bet in table.side_bets] == [(100, 40, 30, 10, 9), (1000, 50, 12, 4, 2, 2)]
    assert load_table(save_copy(table, "again")).side_bets == table.side_bets


def test_a_tables_name_sets_its_side_bets_again():
    table = load_table("vegas", ["side_bets=buster,lucky ladies", "side_bet_pays=buster 3-cards 1"])
    name, _, changes = table.name.partition(" ")
    assert load_table(name, changes) == table
    assert not load_table("vegas", "side_bets=none").side_bets


@pytest.mark.parametrize("pay", ["5:2", "5 to 2", "10/4", "2.5", "2.5:1"])
def test_a_pair_wins_21_plus_3_only_where_it_is_given_a_pay(pay):
    def net(table):
        spot = Spot(100, ((table.house.side_bet("21+3"), 101),))
        round = replay(table.rules, "9s 9h Kc Kd", "stand", bet=[spot])
        return round.net

    assert net(load_table("vegas")) == -101
    assert net(load_table("vegas", {"side_bet_pays": {"21+3": {"pair": pay}}})) == 252


def test_a_vintage_screen_offers_none():
    assert not load_table("hp48", "side_bets=buster").side_bets


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("side_bets=royal", "no side bet 'royal'"),
        ("side_bet_pays=21+3 flsh 9", "Did you mean flush"),
        ("side_bet_pays=21+3 flush 0", "cannot hold"),
        ("side_bet_pays=21+3 flush 3:0", "cannot hold"),
        ("side_bet_pays=21+3 flush 9, 21+3 flush 8", "twice"),
        ("max_side_bet=0.50", "below min_side_bet"),
    ],
)
def test_refusals(setting, cause):
    with pytest.raises(BadInput, match=cause):
        load_table("vegas", setting)


@given(
    st.text()
    | st.lists(st.sampled_from(["21+3", "buster", "flush", " ", ",", "9", ":1"])).map("".join)
)
def test_any_text_is_refused_or_reads_back(text):
    for read in (read_side_bets, read_pays):
        with suppress(BadInput):
            once = read(text)
            assert read(once) == once
