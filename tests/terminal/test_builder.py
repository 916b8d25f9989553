import pytest

from upcard.tables import load_table


@pytest.fixture
def builder(lobby):
    game = lobby()
    game.press("b")
    return game


def tick(game, label):
    game.click(label)
    game.press("enter")


def test_a_tick_changes_the_edge_and_the_chart(builder):
    builder.wait_for("House edge 0.41%")
    assert "11 Dh Dh Dh Dh Dh Dh Dh Dh Dh H " in builder.words
    tick(builder, "Dealer hits soft 17")
    builder.wait_for("House edge 0.62%")
    assert "11 Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh" in builder.words
    assert "0.21% worse for you than Vegas" in builder.words
    builder.press("tab")
    assert "8,8" in builder.text


def test_a_table_is_saved_played_edited_and_drilled(builder):
    game = builder
    tick(game, "Surrender allowed")
    game.type_ahead("p", *"My Club", "enter")
    assert game.page.seat.table.rules.surrender
    game.press("escape", "escape", "b")
    assert "Table builder: My Club" in game.text
    tick(game, "Resplit aces")
    game.press("d", "enter")
    assert "For My Club" in game.text
    rules = load_table("my-club").rules
    assert (rules.surrender, rules.resplit_aces) == (True, True)


def test_a_table_is_never_replaced_or_lost_unasked(builder, home):
    (home / "tables").mkdir()
    (home / "tables" / "mine.toml").write_text("decks = 2")
    tick(builder, "Resplit aces")
    builder.press("escape")
    assert "not saved" in builder.words
    builder.type_ahead("n", "s", *"Mine", "enter")
    builder.press("n")
    assert load_table("mine").rules.decks == 2
    builder.type_ahead("s", *"Mine", "enter")
    builder.press("y")
    assert load_table("mine").rules.resplit_aces


def test_a_game_is_typed_in_shorthand_saved_and_deleted(builder, home):
    builder.type_ahead("g", "ctrl+u", *"dd h17 das", "enter", "s", *"Mine", "enter")
    assert load_table("mine").rules == load_table("DD H17 DAS").rules
    builder.press("x")
    builder.press("y")
    assert "CASINO TABLES" in builder.text
    assert not list((home / "tables").iterdir())


def test_a_bad_amount_stays_beside_its_problem(builder):
    builder.press("pagedown", "down", "down", "down", "down")
    tick(builder, "Table minimum")
    builder.type_ahead("ctrl+u", *"lots", "enter", "home", "s")
    assert builder.page.problem.startswith("Table minimum")
    assert builder.page.chosen.value == "lots"
