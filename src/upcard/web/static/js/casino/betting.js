// Making up a bet, from chips or by typing. The server judges it.

import { chip } from "../chips.js";
import { h, say } from "../dom.js";
import { moveButton } from "../input.js";

function dollars(cents) {
  const part = cents % 100n;
  return (cents / 100n).toLocaleString("en-US") + (part ? `.${`${part}`.padStart(2, "0")}` : "");
}

/** Only a plain figure is shown in chips as it is typed. The server reads any other. */
function plainCents(typed) {
  const [, whole, part = ""] = /^\$?(\d{1,9})(?:\.(\d{0,2}))?$/.exec(typed.trim()) ?? [];
  return whole ? BigInt(whole + part.padEnd(2, "0")) : 0n;
}

export class Betting {
  #cents = 0n; // of the chips put out. Until there are some, the last bet stands.
  #field;

  constructor(limits, exact, { deal, preview }) {
    const stake = (cents) => {
      this.#cents = cents;
      preview({ cents: Number(cents), text: `$${dollars(cents)}` });
    };
    const put = (cents) => {
      this.#field.value = dollars(cents);
      stake(cents);
      say(`Bet $${this.#field.value}.`);
    };
    const add = (cents) => {
      const [sum, most] = [this.#cents + BigInt(cents), BigInt(exact.most)];
      put(sum < most ? sum : most);
    };
    this.deal = () => deal(this.#field.value.trim() || null);
    this.#field = h("input", {
      name: "bet",
      value: dollars(BigInt(exact.again)),
      inputmode: "decimal",
      autocomplete: "off",
      maxlength: 140,
      "aria-label": `Bet in dollars, ${limits.least.text} to ${limits.most.text}`,
      onfocus: () => this.#field.select(),
      oninput: () => stake(plainCents(this.#field.value)),
      onkeydown: (event) => event.key === "Enter" && !event.repeat && this.deal(),
    });
    const rack = limits.chips.map(({ cents, text }) =>
      h(
        "button.chip-button",
        { type: "button", "aria-label": `Add ${text}`, onclick: () => add(cents) },
        chip(cents / 100),
      ),
    );
    this.nodes = [
      h("div.rack", { role: "group", "aria-label": "Chips" }, rack),
      h(
        "div.wager",
        null,
        h("button.button.quiet", { type: "button", onclick: () => put(0n) }, "Clear"),
        h("label.bet", null, h("span", { "aria-hidden": "true" }, "$"), this.#field),
        moveButton(".button.gold", { name: "deal", label: "Deal", key: "Enter" }, this.deal),
      ),
    ];
  }

  /** The digit that is on its way starts a new figure. */
  startTyping() {
    this.#field.focus();
  }
}
