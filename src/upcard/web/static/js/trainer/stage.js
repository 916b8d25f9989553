// What a drill shows: a felt, a tray or cards, and cards that go by or are taken away.

import { cardName, stillCard } from "../cards.js";
import { handName } from "../casino/captions.js";
import { Felt } from "../casino/felt.js";
import { h, say, show } from "../dom.js";
import { lessonPicture } from "./pictures.js";
import { trayPicture } from "./tray.js";

const names = (cards) => cards.map(cardName).join(", ");

/** For a screen reader. */
function feltInWords({ dealer, spots }) {
  const hands = spots.flatMap((spot) =>
    spot.hands.map((hand, place) => `${handName(spot, place)}: ${names(hand.cards)}.`),
  );
  return [`The dealer shows the ${names(dealer.cards.filter(Boolean))}.`, ...hands].join(" ");
}

/** A question's cards, so many at a time. */
export const groupsOf = ({ cards, cards_at_once: size }) =>
  Array.from({ length: Math.ceil(cards.length / size) }, (_, at) =>
    cards.slice(at * size, (at + 1) * size),
  );

export class Stage {
  node = h("div.stage");
  #felt = new Felt({ bare: true });

  /** What stays in sight while the question is answered. */
  showStill({ felt, tray, cards, picture }) {
    if (picture) return this.showPicture(picture);
    if (felt) this.showFelt(felt);
    else show(this.node, tray ? trayPicture(tray) : cards.map(stillCard));
    say(felt ? feltInWords(felt) : names(cards));
  }

  showPicture(picture) {
    show(this.node, lessonPicture(picture));
    say(picture.words);
  }

  showFelt(felt, seconds = 0) {
    if (!this.#felt.node.isConnected) show(this.node, this.#felt.node);
    this.#felt.show(felt, seconds);
  }

  flash(cards) {
    show(this.node, h("div.flashed", cards.map(stillCard)));
    say(names(cards));
  }

  cover() {
    show(this.node, stillCard(null));
  }
}
