// Cards fly, so that one sees who played and who drew. The table is already as it will be:
// a flight only shows how it got there, and never holds up a tap.

/** @import { Table } from "../view.d.ts" */
import { byId } from "../dom.js";

const FLIGHT = { duration: 420, easing: "cubic-bezier(.2, .7, .2, 1)" };
// Several of these cross the table at once, so they are slower.
const HANDOVER = { duration: 900, easing: "ease-in-out" };
const STAGGER_MS = 70;
const MAX_FLYING = 6;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** Where the hand's cards are, before a new view moves them. */
export function measure() {
  const cards = STILL.matches ? [] : all(".held .card");
  return new Map(cards.map((card) => [card, card.getBoundingClientRect()]));
}

/**
 * @param {Table} before
 * @param {Table} table
 * @param {Map<Element, DOMRect>} places
 */
export function animate(before, table, places) {
  const seen = before.movements.at(-1)?.number ?? 0;
  const movements = table.movements.filter((movement) => movement.number > seen);
  if (STILL.matches || document.hidden || !movements.length) return;
  const tapped = [...places].find(([card]) => !card.isConnected)?.[1];
  const lastPlay = movements.findLast((movement) => movement.to === null);
  for (const movement of movements) {
    const own = movement.from !== null && movement.from === table.nearest;
    const from = (own && tapped) || seatPlace(movement.from);
    const flight = movement.from !== null && movement.to !== null ? HANDOVER : FLIGHT;
    if (movement === lastPlay) {
      arrive(all(".laid .card").slice(-movement.count), from, flight);
    } else if (movement.to !== null && movement.to === table.nearest) {
      const hand = all(".held .card");
      const whole = movement.count === hand.length;
      arrive(whole ? hand : hand.filter((card) => !places.has(card)), from, flight);
    } else if (movement.to !== null) {
      for (let at = 0; at < Math.min(movement.count, MAX_FLYING); at++) {
        fly(from, seatPlace(movement.to), { ...flight, delay: at * STAGGER_MS * 1.5 });
      }
    }
  }
}

/**
 * @param {Element[]} cards
 * @param {DOMRect | undefined} from
 * @param {KeyframeAnimationOptions} flight
 */
function arrive(cards, from, flight) {
  if (!from) return;
  for (const [at, card] of cards.entries()) {
    const start = { ...shift(card.getBoundingClientRect(), from), offset: 0 };
    const delay = Math.min(at, MAX_FLYING) * STAGGER_MS;
    card.animate([start], { ...flight, delay, fill: "backwards" });
  }
}

/**
 * @param {DOMRect | undefined} from
 * @param {DOMRect | undefined} to
 * @param {KeyframeAnimationOptions} flight
 */
function fly(from, to, flight) {
  if (!from || !to) return;
  const card = byId("flights").appendChild(document.createElement("span"));
  card.className = "card back";
  card.style.setProperty("--card", `${from.height / 1.4}px`);
  card.style.left = `${from.left}px`;
  card.style.top = `${from.top}px`;
  card.animate([shift(from, to)], flight).onfinish = () => card.remove();
}

/**
 * What puts a card that lies at `home` over `away`.
 * @param {DOMRect} home
 * @param {DOMRect} away
 */
function shift(home, away) {
  const x = away.left + away.width / 2 - home.left - home.width / 2;
  const y = away.top + away.height / 2 - home.top - home.height / 2;
  return {
    transform: `translate(${x}px, ${y}px) scale(${Math.min(1, away.height / home.height)})`,
  };
}

/** @param {number | null} seat the stock, if none */
function seatPlace(seat) {
  if (seat === null) return place(".stock");
  const within = (/** @type {string} */ part) => place(`[data-seat="${seat}"] ${part}`);
  return within(".fan") ?? within(".holding") ?? place(".hand .held");
}

/** @param {string} selector */
function place(selector) {
  return document.querySelector(selector)?.getBoundingClientRect();
}

/** @param {string} selector */
function all(selector) {
  return [...document.querySelectorAll(selector)];
}
