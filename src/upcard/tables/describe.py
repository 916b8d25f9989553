"""A table's rules in plain English."""

from upcard.engine import Rules
from upcard.engine.money import format_money
from upcard.engine.totals import parse_totals, spell_totals, totals_in_words
from upcard.tables.house import House
from upcard.tables.table import Table


def summary(table: Table) -> str:
    """What sets the table apart, in one line."""
    rules = table.rules
    parts = {
        _decks(rules): True,
        "dealer's cards face up": rules.exposes_hole_card,
        "ties lose": rules.dealer_wins_ties,
        "21 always wins": rules.player_21_wins,
        "bonuses": rules.bonus_21,
        "22 pushes": rules.dealer_22_pushes,
        f"pays {rules.blackjack_pays}": rules.has_blackjacks,
        "hit or stand only": len(table.moves) == 2,
        "hits soft 17": rules.hit_soft_17,
        "no hole card": rules.hole_card == "none",
        "free double": rules.free_double and rules.double_on != "none",
        "free split": rules.free_split and rules.max_hands > 1,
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


def printed_extras(rules: Rules) -> list[str]:
    """The felt's smaller print: bonuses, and the rules that make a variation what it is."""
    free_on = "any hand" if _free_on(rules) == "any" else f"hard {_free_on(rules)}"
    lines = {
        "Player's 21 always wins": rules.player_21_wins,
        "21 with 5, 6, 7+ cards pays 3:2, 2:1, 3:1": rules.bonus_21,
        "6-7-8 or 7-7-7 pays 3:2, suited 2:1, spades 3:1": rules.bonus_21,
        "Double down rescue": rules.double_rescue and rules.double_on != "none",
        f"Free double on {free_on}": rules.free_double and rules.double_on != "none",
        "Free split on all pairs but tens": rules.free_split and rules.max_hands > 1,
        "Dealer's 22 pushes": rules.dealer_22_pushes,
        "Dealer wins ties": rules.dealer_wins_ties,
        f"{rules.charlie}-card Charlie pays {rules.charlie_pays}": rules.charlie > 0,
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
        _twenty_one(rules),
        _ties(rules),
        _side_bets(table),
        _money(table.house),
    ]
    return [sentence for sentence in sentences if sentence]


def _decks(rules: Rules) -> str:
    return f"{rules.decks} {'Spanish ' * rules.spanish_decks}deck{'s' * (rules.decks != 1)}"


def _shoe(rules: Rules) -> str:
    spanish = " A Spanish deck has no 10s, but keeps J, Q and K." * rules.spanish_decks
    if not rules.shoe_size:
        return f"{_decks(rules).replace('inf', 'Inf')}: every card is drawn at random.{spanish}"
    when = f"once {rules.penetration * 100:g}% is dealt" if rules.penetration else "every round"
    return f"{_decks(rules)}, shuffled {when}.{spanish}"


def _dealer(rules: Rules) -> str:
    draws = "hits soft 17" if rules.hit_soft_17 else "stands on every 17"
    if rules.hole_card == "none":
        hole = "has no hole card"
    elif rules.exposes_hole_card:
        hole = "shows both cards"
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
    elif rules.blackjack_ends_round:
        dealers = ""
    elif rules.original_bets_only:
        dealers = " The dealer's takes only your original bet."
    else:
        dealers = " The dealer's takes doubles and splits too."
    return f"Blackjack pays {rules.blackjack_pays}{at_once}.{dealers}"


def _doubling(rules: Rules) -> str:
    if rules.double_on == "none":
        return "No doubling."
    total = totals_in_words(parse_totals(rules.double_on))
    cards = "any number of cards" if rules.double_any_cards else "two cards"
    split = ", after a split too" if rules.double_after_split else ", but not after a split"
    where = "It" if _free_on(rules) == rules.double_on else f"On hard {_free_on(rules)} it"
    free = f" {where} is free: it wins two bets and loses one." * rules.free_double
    rescue = " After the card you may take the double back, and lose the first bet."
    return (
        f"Double on {total} with {cards}{split * (rules.max_hands > 1)}.{free}"
        + rescue * rules.double_rescue
    )


def _free_on(rules: Rules) -> str:
    """A double is free only where it is allowed."""
    return spell_totals(parse_totals(rules.double_on) & parse_totals(rules.free_double_on))


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return "No splitting."
    aces = "may be hit" if rules.hit_split_aces else "take one card"
    again = " and may be split again" * (rules.resplit_aces and rules.max_hands > 2)
    free = " Splitting is free, except for tens: the new hand can only win." * rules.free_split
    return f"Split to {rules.max_hands} hands. Split aces {aces}{again}.{free}"


def _other_moves(rules: Rules) -> str:
    surrender = "No surrender."
    if rules.surrender:
        but = "" if rules.surrender_against_ace else ", but not against an ace"
        surrender = (
            f"{'Late' if rules.blackjack_ends_round else 'Early'} surrender for half the bet{but}."
        )
    insurance = "Insurance pays 2:1." if rules.offers_insurance else "No insurance."
    hits_21 = not rules.stand_on_21 and not rules.player_21_wins
    return f"{surrender} {insurance}" + " You may hit 21." * hits_21


def _charlie(rules: Rules) -> str:
    if not rules.charlie:
        return ""
    return f"{rules.charlie} cards without busting (a Charlie) win {rules.charlie_pays} at once."


def _twenty_one(rules: Rules) -> str:
    bonuses = (
        " Undoubled, it pays 3:2 with five cards, 2:1 with six and 3:1 with more. 6-7-8 and 7-7-7 "
        "pay 3:2, or 2:1 in one suit, or 3:1 in spades."
    )
    return "Your 21 wins at once." * rules.player_21_wins + bonuses * rules.bonus_21


def _ties(rules: Rules) -> str:
    pushes = "A dealer's 22 is a push, not a bust." * rules.dealer_22_pushes
    both_push = rules.has_blackjacks and not rules.blackjack_always_wins
    ties = f"The dealer wins ties{', except between blackjacks' * both_push}."
    return f"{pushes} {ties * rules.dealer_wins_ties}".strip()


def _side_bets(table: Table) -> str:
    if not table.side_bets:
        return ""
    least, most = map(format_money, (table.house.min_side_bet, table.house.max_side_bet))
    return f"Side bets of {least} to {most}: {', '.join(bet.title for bet in table.side_bets)}."


def _money(house: House) -> str:
    forfeits = " Leaving mid-round loses the round." * house.leaving_forfeits
    if not house.money:
        return f"No money.{forfeits}"
    most = "all you have" if house.max_bet == "none" else format_money(house.max_bet)
    bank = house.bank_breaks_at
    breaks = "" if bank == "none" else f" {format_money(bank)} breaks the bank."
    start, least = format_money(house.starting_cash), format_money(house.min_bet)
    return f"Start with {start}; bet {least} to {most}.{breaks}{forfeits}"
