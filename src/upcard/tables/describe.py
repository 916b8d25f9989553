"""A table in plain English, put together from the words of its rules."""

from upcard.engine import Rules
from upcard.engine.money import format_money
from upcard.tables.house import House
from upcard.tables.rule_words import RULE_WORDS, RuleWords, Topic, makes_another_game, say
from upcard.tables.table import Table


def describe(table: Table) -> list[str]:
    """All of a table's rules, as a short paragraph for each topic."""
    sentences: dict[Topic, list[str]] = {topic: [] for topic in Topic}
    for key, words in _that_matter(table.rules):
        if sentence := say(words.sentence, key, table.rules):
            sentences[words.topic].append(sentence)
    paragraphs = [*map(" ".join, sentences.values()), _side_bets(table), _money(table.house)]
    return [paragraph for paragraph in paragraphs if paragraph]


def summary(table: Table) -> str:
    """What sets the table apart, in one line."""
    parts = [say(words.summary, key, table.rules) for key, words in _striking_first(table.rules)]
    if len(table.moves) == 2:
        parts.append("hit or stand only")
    return ", ".join(part for part in parts if part)


def printed_on_felt(table: Table) -> list[str]:
    """The felt's large print."""
    lines = [say(words.felt, key, table.rules) for key, words in _that_matter(table.rules)]
    return [line for line in lines if line]


def printed_extras(rules: Rules) -> list[str]:
    """The felt's small print. How hands win comes first, as a small felt has no room for all."""
    in_order = sorted(_that_matter(rules), key=lambda rule: rule[1].topic is not Topic.WINNING)
    texts = [say(words.small_print, key, rules) for key, words in in_order]
    return [line for text in texts for line in text.splitlines()]


def differences(rules: Rules) -> list[tuple[str, str]]:
    """Each rule that sets a game apart from blackjack, with what it means for play."""
    return [
        (say(words.sentence, key, rules), advice)
        for key, words in _striking_first(rules)
        if (advice := say(words.advice, key, rules))
    ]


def _that_matter(rules: Rules) -> list[tuple[str, RuleWords]]:
    return [(key, words) for key, words in RULE_WORDS.items() if words.matters(rules)]


def _striking_first(rules: Rules) -> list[tuple[str, RuleWords]]:
    """The rules that matter: the decks, then those that make another game, then the rest."""
    decks, *others = _that_matter(rules)
    return [decks, *sorted(others, key=lambda rule: not makes_another_game(rule[0], rules))]


def _side_bets(table: Table) -> str:
    if not table.side_bets:
        return ""
    least, most = format_money(table.house.min_side_bet), format_money(table.house.max_side_bet)
    return f"Side bets of {least} to {most}: {', '.join(bet.title for bet in table.side_bets)}."


def _money(house: House) -> str:
    sentences = []
    if house.money:
        start, least = format_money(house.starting_cash), format_money(house.min_bet)
        most = "all you have" if house.max_bet == "none" else format_money(house.max_bet)
        sentences.append(f"Start with {start}; bet {least} to {most}.")
        if house.bank_breaks_at != "none":
            sentences.append(f"{format_money(house.bank_breaks_at)} breaks the bank.")
    else:
        sentences.append("No money.")
    if house.leaving_forfeits:
        sentences.append("Leaving mid-round loses the round.")
    return " ".join(sentences)
