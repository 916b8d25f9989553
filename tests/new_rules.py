"""Changing the engine for one test, as someone who adds a rule would."""

import sys
from itertools import count

from upcard import Outcome, Rules
from upcard.classes import memo
from upcard.engine import classes, moves, payout
from upcard.engine.payout import Payout, Ruling

_tables_made = count(1)


class ChangedEngine:
    """The fixture `engine`. Use only its `rules`: answers for any others may be cached."""

    def __init__(self, monkeypatch):
        self.monkeypatch, self.is_changed = monkeypatch, True

    def rules(self, **keys):
        """Rules that no other test has, by their cut card."""
        return Rules(**{"decks": 8, "penetration": 0.6 + next(_tables_made) / 10**6} | keys)

    def change(self, function, new):
        """Puts `new` wherever `function` is imported. It takes the old one before its arguments."""

        def changed(*args, **named):  # a module that is first imported during the test keeps this
            return new(function, *args, **named) if self.is_changed else function(*args, **named)

        changed.__name__ = name = function.__name__
        for module in list(sys.modules.values()):
            is_ours = module.__name__.startswith(("upcard", "tests"))
            if is_ours and vars(module).get(name) is function:
                self.monkeypatch.setattr(module, name, changed)
        memo.forget()

    def pays_triple_if(self, lucky):
        def pay(usual, rules, hand, dealer, bet):
            if lucky(hand, dealer):
                return Payout(Ruling(Outcome.WIN, "A new rule."), 3 * bet)
            return usual(rules, hand, dealer, bet)

        self.change(payout.pay, pay)

    def offers(self, move, when):
        """Offers the move `when(hand, upcard, hands, can_pay)`, or withholds it if it is usual."""

        def legal_moves(usual, rules, hand, upcard, hands=1, can_pay=True):
            legal = usual(rules, hand, upcard, hands=hands, can_pay=can_pay)
            if legal and when(hand, upcard, hands, can_pay):
                return tuple(each for each in type(move) if each in {*legal} ^ {move})
            return legal

        self.change(moves.legal_moves, legal_moves)

    def tell_apart(self, player=None, dealer=None):
        """Adds what these functions say of a hand to its class."""
        for function, more in (classes.player_class, player), (classes.dealer_class, dealer):
            if more:
                self.change(function, lambda usual, r, h, more=more: (usual(r, h), more(h)))
