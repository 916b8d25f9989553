"""Setting a casino table up for a test, and looking at its felt."""

from tests.web.driving import assert_fits

LOW_CARDS = "2s 9h 2d 9c 2c 2h 3s 3d"
REFUSED = ["status of 4"]  # Chromium logs every 4xx


def moves_made(game):
    return game.saved("vegas")[1].round.moves


def in_a_round(game, visit, cards=LOW_CARDS, **options):
    game.stack("vegas", cards)
    game.player("vegas").act("bet")
    return visit("play/vegas", **options)


def assert_every_index_shows(page, count, least_width):
    assert_fits(page, "main button, .card, .caption span, .banner")
    hidden = page.evaluate(
        """(least) => {
            const cards = [...document.querySelectorAll(".card")];
            cards.forEach((card) => (card.style.pointerEvents = "auto"));
            return cards.filter((card) => {
                const {x, y, width} = card.getBoundingClientRect();
                const corner = document.elementFromPoint(x + 0.26 * width, y + 0.5 * width);
                return width < least || !card.contains(corner);
            }).length;
        }""",
        least_width,
    )
    assert (page.locator(".card").count(), hidden) == (count, 0), (page.viewport_size, hidden)
