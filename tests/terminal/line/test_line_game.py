import pytest


def play(cli, table, cards, lines):
    status, out, err = cli("play", table, "--cards", cards, stdin=lines)
    assert status == 0, err
    return out


def test_a_round_with_a_hint(cli, solved_once):
    out = play(cli, "vegas", "Ah 9c 5d 8h 4s", "BET $20\r\nhint\nhit\nlook\nStand\nquit\n")
    assert "You have soft 16 against a 9. Moves: hit, stand, double." in out
    assert "Hint: hit." in out
    assert "Dealer: 9 of clubs, a card face down" in out
    assert out.index("8 of hearts") > out.index("You stand.")
    assert "You win $20.\nCash: $1,020." in out


def test_practice_is_never_saved(cli, home):
    assert cli("play", "vegas", "--seed", 5, stdin="bet 10\nstand\n") == cli(
        "play", "vegas", "--seed", 5, stdin="bet 10\nstand\n"
    )
    assert not home.exists()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bet 0", "least you can bet is $5"),
        ("bet nan", "not an amount"),
        ("bet $1,000", "most you can bet is $500"),
        ("hit", "no round is open"),
        ("stnad", "Did you mean stand?"),
        ("buy", "only when"),
        ("set speed warp", "instant"),
        pytest.param(" " * 2000 + "bet 20", "too long", id="long"),
        ("\x1b[2J", "not a command"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(cli, line, said):
    out = play(cli, "vegas", "A 9 K 7", f"{line}\n\nbet 10\n")
    assert said in out
    assert "\x1b" not in out
    assert out.endswith("Cash: $1,015. Place your bet: $5 to $500. Enter bets $10.\n")


def test_without_money_rounds_deal_themselves(cli):
    cli("play", "ts2068", stdin="stand\nstand\nquit\n")
    assert cli("stats", "ts2068", "--json").json["played"] == 2


def test_mistakes_are_flagged_on_request(cli, solved_once):
    assert "double, not stand" in play(cli, "vegas", "6 6 5 T", "set mistakes on\nbet\nstand\n")


def test_the_end_of_input_forfeits_at_the_ti83(cli):
    out = play(cli, "ti83", "T 9 6 7", "bet 10\n")
    assert out.index("leaving in the middle of a round loses it") < out.index("Place your bet")
    assert out.endswith("forfeits the bet. You lose $10.\n")


@pytest.mark.parametrize(
    ("lines", "same"),
    [
        ("Yes\nstay", "insure\nstand"),
        ("no\nDouble  down", "decline\ndouble"),
        ("No insurance\nstop", "decline\nstand"),
    ],
)
def test_moves_may_be_said_as_people_say_them(cli, lines, same):
    said, meant = (
        play(cli, "vegas", "6h As 5d 7c 9h", f"bet\n{moves}\n") for moves in (lines, same)
    )
    assert said == meant


def test_a_setting_without_a_value_is_read_out(cli):
    out = play(cli, "vegas", "", "set speed\nset sped\n")
    assert "speed is normal." in out
    assert "Did you mean speed?" in out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bet 10 25", "You bet $10 and $25."),
        ("bet 7,50", "not an amount"),
        ("$10, $ 25 100", "You bet $10, $25 and $100."),
        ("bet 10 $ 25", "You bet $10 and $25."),
        ("bet 1 000", "You bet $1,000."),
        ("bet 1,500 20", "You bet $1,500 and $20."),
        ("bet 10 $", "You bet $10."),
        ("spots 2\nbet 10", "You bet $10 and $10."),
        ("side 21+3 5\nbet 10", "You bet $10, with $5 on 21+3."),
        ("side Perfect Pairs = $ 2\nside 21+3 1\nside 21+3 off\nbet", "with $2 on Perfect Pairs."),
        ("side 21+3 5\nside off\nbet", "You bet $10."),
    ],
)
def test_bets_as_people_type_them(cli, line, said):
    keys = ("--set", "max_bet=none", "--set", "starting_cash=9000")
    assert said in cli("play", "vegas", "--seed", 1, *keys, stdin=f"{line}\n").out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("bet 10 10 10 10", "1 to 3 spots"),
        ("bet 500 500 500", "you have only $1,000"),
        ("side 21+4 5", "Did you mean 21+3?"),
        ("side 21+3", "like: side 21+3 5"),
        ("side 21+3 500", "$1 to $100"),
        ("others seven", "0 to 6 other players"),
        ("watch", "nobody to watch"),
    ],
)
def test_bad_input_at_a_full_table_stakes_nothing(cli, line, said):
    out = play(cli, "vegas", "A 9 K 7", f"{line}\nbet 10\n")
    assert said in out
    assert out.endswith("Cash: $1,015. Place your bet: $5 to $500. Enter bets $10.\n")


def test_a_full_table_is_watched_and_played(cli):
    cards = "Th 9h 7c Ks 9s Td  Ts 8d 9d 6c 9c Kh Jd Tc 8c"
    options = ("--others", 2, "--seat", 2, "--cards", cards)
    out = cli("play", "vegas", *options, stdin="watch\nbet 10\nlook\nstand\n").out
    assert "You have seat 2. Others have seats 1 and 3." in out
    assert "You sat that one out.\nCash: $1,000." in out
    assert "Seat 3: 9 of diamonds, jack of diamonds; 19.\n" in out
    assert "You win $10." in out


@pytest.mark.parametrize(
    "options",
    [
        "vegas --spots 4",
        "vegas --spots 0",
        "vegas --others 7",
        "vegas --others 5 --spots 3",
        "vegas --seat 0",
        "vegas --seat 7 --spots 2",
        "hp48 --others 1",
    ],
)
def test_a_table_that_cannot_be_seated_is_refused(cli, options):
    status, out, err = cli("play", *options.split(), stdin="bet 10\n")
    assert (status, out) == (2, "")
    assert err


def test_what_the_cards_do_not_tell_is_said_once(cli):
    options = ("--set", "starting_cash=16", "--cards", "2h Ks 3d 9c 4s")
    out = cli("play", "vegas", *options, stdin="side 21+3 1\nbet 10\nhit\n").out
    for said in ("peeked under", "21+3 loses $1.", "too little cash to double."):
        assert out.count(said) == 1


def test_indices_of_another_system_are_refused_whichever_is_set_last(cli):
    for lines in ("set indices i18\nset system ko\n", "set system ko\nset indices i18\n"):
        assert "Hi-Lo's numbers" in play(cli, "vegas", "", lines)


@pytest.mark.parametrize(
    ("table", "side", "cards", "bare"),
    [
        ("vegas", "21+3", "8 6 8 T", "8 8 6"),
        ("vegas", "21+3", "8h 6 8s T", "6"),
        ("vegas", "perfect-pairs", "8", "8"),
        ("downtown", "lucky-ladies", "Qh 6c Q 9c", "Q"),
        ("spanish", "match-the-dealer", "8h 8 9c Kc", "8"),
    ],
)
def test_a_side_bet_is_refused_known_cards_without_their_suits(cli, table, side, cards, bare):
    out = play(cli, table, cards, f"side {side} 5\nbet 10\nstats\nside off\nbet 10\n")
    assert f"goes by suits, and '{bare}' has none" in out
    assert "Cash: $1,000\n" in out
    assert out.count("You bet $10") == 1


@pytest.mark.parametrize(
    ("table", "side", "cards"),
    [("vegas", "perfect-pairs", "8h 6 8h T 9"), ("atlantic", "buster", "T 6 T T T")],
)
def test_cards_that_a_side_bet_does_not_read_by_suit_need_none(cli, table, side, cards):
    assert " wins $" in play(cli, table, cards, f"side {side} 5\nbet 10\nstand\n")


def test_suits_are_needed_at_each_of_the_players_spots_and_no_other(cli):
    lines = "others 1\nside perfect-pairs 5\nbet 10 10\n"
    assert "You bet" in play(cli, "vegas", "9 8h 7h 6 9 8s 7s T", lines)
    assert "'7' has none" in play(cli, "vegas", "9 8h 7h 6 9 8s 7 T", lines)


def test_a_machine_says_why_there_is_nobody_to_watch(cli):
    assert "no other players" in play(cli, "hp48", "", "watch\n")


def test_history_names_a_side_bet_in_full(cli):
    cli("play", "spanish", stdin="side match-the-dealer 5\nbet 10 10 10\n" + "n\n" * 3 + "s\n" * 3)
    out = cli("history").out
    assert "Match" in out
    assert "…" not in out
