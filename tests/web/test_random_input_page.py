"""Taps, keys and a failing network, at random moments: what is staked is what was on the screen."""

import re
from random import Random

import pytest

from tests.web.driving import pass_time, stop_the_clock
from upcard.engine.money import parse_money
from upcard.game.view.pacing import GLANCE

# Every request waits for the test. A bet's is noted with what the screen showed as it was made.
HELD_NETWORK = """{
    const send = window.fetch;
    const held = [];
    let field = document.querySelector("input[name=bet]"), fieldSince = -1e6;
    new MutationObserver(() => {
        const now = document.querySelector("input[name=bet]");
        if (now !== field) [field, fieldSince] = [now, performance.now()];
    }).observe(document.body, { childList: true, subtree: true });
    const screen = () => ({
        field: field.value,
        stakes: [...document.querySelectorAll(".stakes > span")].map((it) => it.innerText),
        total: document.querySelector(".staked").innerText,
        seconds: (performance.now() - fieldSince) / 1000,
    });
    window.fetch = (url, options) => new Promise((resolve, reject) =>
        held.push({ url, options, resolve, reject, shown: url.startsWith("api/bet") && screen() }));
    window.deliver = async (share, fate) => {
        const [request] = held.splice(Math.floor(share * held.length), 1);
        if (!request) return null;
        const reply = fate !== "request lost" && await send(request.url, request.options);
        const text = reply && await reply.text();
        if (fate === "arrives") request.resolve({ status: reply.status, text: async () => text });
        else request.reject(new TypeError("The network is cut."));
        await new Promise((drawn) => { const { port1, port2 } = new MessageChannel();
            port1.onmessage = drawn; port2.postMessage(0) });
        return { shown: reply.status === 200 && request.shown };
    };
} 0"""
TITLES = {"21+3": "21+3", "perfect-pairs": "Perfect Pairs"}
FATES = ["arrives"] * 8 + ["request lost", "reply lost"]


def cents_in(text):
    return tuple(parse_money(amount) for amount in re.findall(r"\$[\d,.]+", text))


def assert_staked_as_shown(round, shown):
    bets, *sides = shown["stakes"] or [f"${shown['field']}"]
    assert round.bets == cents_in(bets), shown
    made = {side.partition(" $")[0]: cents_in(side)[0] for side in sides}
    assert {TITLES[name]: cents for name, cents in round.sides} == made, shown
    if shown["total"]:
        on_sides = len(round.bets) * sum(made.values())
        assert cents_in(shown["total"]) == (sum(round.bets) + on_sides,), shown
    assert shown["seconds"] >= GLANCE, shown


class Player:
    def __init__(self, server, page, seed):
        self.server, self.page, self.random = server, page, Random(seed)
        self.bets_checked = 0

    def deliver(self, fate):
        """Let one of the waiting requests meet this fate. Gives whether there was one."""
        sent = self.page.evaluate(f"deliver({self.random.random()}, {fate!r})")
        if sent and sent["shown"]:
            assert_staked_as_shown(self.server.saved("deep")[1].round, sent["shown"])
            self.bets_checked += 1
        return bool(sent)

    def do_anything(self):
        random, page = self.random, self.page
        roll = random.random()
        if roll < 0.35:
            page.keyboard.press(random.choice(["1", "5", "Backspace", "b", "s", "Enter", "Enter"]))
        elif roll < 0.55:
            page.mouse.click(random.uniform(50, 310), random.uniform(490, 590))  # chips and Deal
        elif roll < 0.75:
            pass_time(page, random.choice([100, 200, 400]))
        else:
            self.deliver(random.choice(FATES))

    def wait(self):
        """The network is good until the page has nothing more to ask."""
        pass_time(self.page, 600)
        while self.deliver("arrives"):
            pass

    def finish_the_round(self):
        """It ends at the instant when the chips appear."""
        self.wait()
        while self.page.locator(".move").count():
            pass_time(self.page, 600)
            self.page.keyboard.press("s" if self.page.locator(".stand").count() else "n")
            self.wait()


@pytest.mark.parametrize(("seed", "spots"), [(1, "1"), (2, "2")])
def test_what_is_staked_is_what_was_shown(server, visit, seed, spots):
    server.add_table("deep", 'extends = "vegas"\nstarting_cash = 100000\nmax_side_bet = 500')
    server.set(speed="instant")
    server.player("deep").act("company", spots=spots)
    page = visit("play/deep", "phone", allow=["status of 4"], reduced_motion="reduce")
    stop_the_clock(page)
    page.evaluate(HELD_NETWORK)
    player = Player(server, page, seed)
    for turn in range(40):  # random typing often makes a bet that is refused
        if turn >= 5 and player.bets_checked >= 3:
            break
        for _ in range(12):
            player.do_anything()
        player.wait()
        page.keyboard.press("Enter")
        player.finish_the_round()
        page.fill("input[name=bet]", "10")  # or the figures pile up, far over the limit
    assert player.bets_checked >= 3
