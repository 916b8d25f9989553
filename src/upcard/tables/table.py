"""A table: its rules, its money and its screen."""

from msgspec import Struct

from upcard.engine import Move, Rules, SideBet
from upcard.tables.house import House, ScreenName
from upcard.tables.rule_words import is_another_game

_KEYS_ON = {
    "hp48": {Move.HIT, Move.STAND, Move.DOUBLE},
    "ti83": {Move.HIT, Move.STAND, Move.DOUBLE, Move.SURRENDER},
    "ts2068": {Move.HIT, Move.STAND},
}


class Table(Struct, frozen=True):
    # Cash and records are kept under the name. Changes made with --set are part of it, so
    # that they never touch the table's own.
    name: str
    rules: Rules
    house: House

    @property
    def title(self) -> str:
        return self.house.title or self.name

    @property
    def moves(self) -> set[Move]:
        """Every move that can come up here."""
        rules = self.rules
        offered = {
            Move.DOUBLE: rules.double_on != "none",
            Move.SPLIT: rules.max_hands > 1,
            Move.SURRENDER: rules.surrender or (rules.double_rescue and rules.double_on != "none"),
            Move.INSURE: rules.offers_insurance,
            Move.DECLINE: rules.offers_insurance,
        }
        return {move for move in Move if offered.get(move, True)}

    @property
    def is_variation(self) -> bool:
        """Whether its rules make it another game than blackjack, such as Spanish 21."""
        return is_another_game(self.rules)

    @property
    def side_bets(self) -> tuple[SideBet, ...]:
        """The side bets on offer. They need money, and a casino screen."""
        offered = self.house.money and self.screen == "casino"
        return tuple(map(self.house.side_bet, self.house.side_bets)) if offered else ()

    @property
    def stand_word(self) -> str:
        """What standing is called here. The Timex calls it stopping."""
        return "stop" if self.screen == "ts2068" else "stand"

    @property
    def screen(self) -> ScreenName:
        """The screen asked for, unless it has no keys or room for these rules."""
        asked = self.house.screen
        if asked == "casino" or not self.moves <= _KEYS_ON[asked] or self.is_variation:
            return "casino"
        shows_money = asked != "ts2068"
        return asked if shows_money == self.house.money else "casino"
