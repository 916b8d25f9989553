"""A table's rules in plain English."""

from upcard.engine import Rules
from upcard.engine.money import format_money
from upcard.tables.house import House
from upcard.tables.table import Table


def summary(table: Table) -> str:
    """What sets the table apart, in one line."""
    rules = table.rules
    parts = {
        _decks(rules): True,
        f"pays {rules.blackjack_pays}": rules.has_blackjacks,
        "hit or stand only": len(table.moves) == 2,
        "hits soft 17": rules.hit_soft_17,
        "no hole card": rules.hole_card == "none",
        "free double": rules.free_double and rules.double_on != "none",
        "double any time": rules.double_any_cards and rules.double_on != "none",
        f"double {rules.double_on}": rules.double_on not in ("any", "none"),
        "surrender": rules.surrender,
        f"{rules.charlie}-card Charlie": rules.charlie > 0,
    }
    return ", ".join(part for part, holds in parts.items() if holds)


def printed_on_felt(table: Table) -> list[str]:
    rules = table.rules
    lines = {
        f"Blackjack pays {rules.blackjack_pays.replace(':', ' to ')}": rules.has_blackjacks,
        "Dealer hits soft 17" if rules.hit_soft_17 else "Dealer stands on all 17s": True,
        "Insurance pays 2 to 1": rules.offers_insurance,
    }
    return [line for line, holds in lines.items() if holds]


def describe(table: Table) -> list[str]:
    rules = table.rules
    sentences = [
        _shoe(rules),
        _dealer(rules),
        _blackjack(rules),
        _doubling(rules),
        _splitting(rules),
        _other_moves(rules),
        _charlie(rules),
        _money(table.house),
    ]
    return [sentence for sentence in sentences if sentence]


def _decks(rules: Rules) -> str:
    return "1 deck" if rules.decks == 1 else f"{rules.decks} decks"


def _shoe(rules: Rules) -> str:
    if not rules.shoe_size:
        return "Infinite decks: every card is drawn at random."
    when = f"once {rules.penetration * 100:g}% is dealt" if rules.penetration else "every round"
    return f"{_decks(rules)}, shuffled {when}."


def _dealer(rules: Rules) -> str:
    draws = "hits soft 17" if rules.hit_soft_17 else "stands on every 17"
    if rules.hole_card == "none":
        hole = "has no hole card"
    else:
        hole = "peeks for blackjack" if rules.peeks else "does not peek"
    plays_on = " The dealer plays on after you bust." * rules.dealer_always_plays
    return f"The dealer {draws} and {hole}.{plays_on}"


def _blackjack(rules: Rules) -> str:
    if not rules.has_blackjacks:
        return "There is no blackjack bonus: a two-card 21 is just 21."
    at_once = ", at once, whatever the dealer holds" * rules.blackjack_always_wins
    if not rules.dealer_blackjack_beats_21:
        dealers = " The dealer's is just 21."
    elif rules.peeks:
        dealers = ""
    elif rules.original_bets_only:
        dealers = " The dealer's takes only your original bet."
    else:
        dealers = " The dealer's takes doubles and splits too."
    return f"Blackjack pays {rules.blackjack_pays}{at_once}.{dealers}"


def _doubling(rules: Rules) -> str:
    if rules.double_on == "none":
        return "No doubling."
    total = "any total" if rules.double_on == "any" else f"hard {rules.double_on}"
    cards = "any number of cards" if rules.double_any_cards else "two cards"
    split = ", after a split too" if rules.double_after_split else ", but not after a split"
    free = " It is free: it wins two bets and loses one." * rules.free_double
    return f"Double on {total} with {cards}{split * (rules.max_hands > 1)}.{free}"


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return "No splitting."
    aces = "may be hit" if rules.hit_split_aces else "take one card"
    again = " and may be split again" * (rules.resplit_aces and rules.max_hands > 2)
    return f"Split to {rules.max_hands} hands. Split aces {aces}{again}."


def _other_moves(rules: Rules) -> str:
    surrender = "No surrender."
    if rules.surrender:
        but = "" if rules.surrender_against_ace else ", but not against an ace"
        surrender = f"{'Late' if rules.peeks else 'Early'} surrender for half the bet{but}."
    insurance = "Insurance pays 2:1." if rules.offers_insurance else "No insurance."
    return f"{surrender} {insurance}" + " You may hit 21." * (not rules.stand_on_21)


def _charlie(rules: Rules) -> str:
    if not rules.charlie:
        return ""
    return f"{rules.charlie} cards without busting (a Charlie) win {rules.charlie_pays} at once."


def _money(house: House) -> str:
    forfeits = " Leaving mid-round loses the round." * house.leaving_forfeits
    if not house.money:
        return f"No money.{forfeits}"
    most = "all you have" if house.max_bet == "none" else format_money(house.max_bet)
    bank = house.bank_breaks_at
    breaks = "" if bank == "none" else f" {format_money(bank)} breaks the bank."
    start, least = format_money(house.starting_cash), format_money(house.min_bet)
    return f"Start with {start}; bet {least} to {most}.{breaks}{forfeits}"
