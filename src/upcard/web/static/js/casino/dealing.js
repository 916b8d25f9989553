// The cards on the felt. Each keeps its element from one instant to the next, so that it slides.

import { cardArt } from "../cards.js";
import { h, show } from "../dom.js";
import { SMALL_CARD } from "./layout.js";

const isSameCard = (one, other) => String(one) === String(other);
const isInPlace = (one, other) => ["seat", "hand", "at"].every((key) => one[key] === other[key]);

// On whole pixels, or the card is blurred.
function put(node, { x, y, size }) {
  node.style.setProperty("--size", `${Math.floor(size)}px`);
  node.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
}

function turn(node, card) {
  if (card) show(node.querySelector(".front"), cardArt(card));
  node.classList.toggle("up", Boolean(card));
}

export class Cards {
  node = h("div.cards", { "aria-hidden": "true" });
  #lying = [];

  /** `wanted` is a list of {card, seat, hand, at, position, dim}. */
  show(wanted, { shoe, tray, moving }) {
    const spare = new Set(this.#lying);
    const take = (fits) => {
      const found = [...spare].find(fits);
      spare.delete(found);
      return found;
    };
    const stayed = wanted.map((next) =>
      take((old) => isInPlace(old, next) && (!old.card || isSameCard(old.card, next.card))),
    );
    this.#lying = wanted.map((next, place) => {
      const wasSplitOff = (old) => old.seat === next.seat && isSameCard(old.card, next.card);
      const old = stayed[place] ?? take(wasSplitOff) ?? this.#draw(moving && shoe);
      if (!isSameCard(old.card, next.card)) turn(old.node, next.card);
      put(old.node, next.position);
      old.node.classList.toggle("small", next.position.size < SMALL_CARD);
      old.node.style.zIndex = next.at + 1;
      old.node.classList.toggle("dim", next.dim);
      return { ...next, node: old.node };
    });
    for (const { node } of spare) this.#discard(node, moving && tray);
  }

  /** A new card, face down. If the shoe's place is given, it slides from there. */
  #draw(shoe) {
    const sides = [h("div.rear", cardArt(null)), h("div.front")];
    const node = this.node.appendChild(h("div.card", h("div.sides", sides)));
    if (shoe) {
      put(node, shoe);
      node.getBoundingClientRect(); // so that it is seen to start from there
    }
    return { node, card: null };
  }

  #discard(node, tray) {
    if (!tray) return node.remove();
    turn(node, null);
    put(node, tray);
    node.classList.add("gone");
    Promise.allSettled(node.getAnimations().map((run) => run.finished)).then(() => node.remove());
  }
}
