// The players: clockwise from the left, with the reader at the bottom.

/** @import { Seat, Table } from "../view.d.ts" */
import { rich } from "../cards.js";
import { h, icon } from "../dom.js";

const MAX_FAN = 7;
const FEW_OPEN = 4;

/** @param {Table} table */
export function drawOthers(table) {
  const first = (table.nearest ?? -1) + 1;
  const others = table.seats
    .map((_, step) => (first + step) % table.seats.length)
    .filter((number) => number !== table.nearest);
  const side = others.length >= 6 ? 2 : others.length >= 3 ? 1 : 0;
  const groups = {
    left: others.slice(0, side),
    top: others.slice(side, others.length - side),
    right: others.slice(others.length - side),
  };
  const drawn = Object.entries(groups).map(([place, numbers]) =>
    h(
      `div.seats.${place}`,
      {},
      numbers.map((number) => drawSeat(table, number)),
    ),
  );
  return h("div.others", { role: "group", "aria-label": table.labels.players }, drawn);
}

/** @param {Table} table */
export function drawNearest(table) {
  const seat = table.seats[table.nearest ?? -1];
  if (!seat || table.nearest === null) return null;
  const state = badge(seat) || h("span.points", {}, seat.points);
  const words = h("div.words", {}, h("bdi.name", {}, seat.name), state);
  return h("div.nearest", marks(table, table.nearest), avatar(seat, table.nearest), words);
}

/**
 * A seat's face, and the backs of its cards unless all of them lie open.
 * @param {Seat} seat
 * @param {number} number
 */
function holding(seat, number) {
  const backs = seat.count !== null && seat.count > seat.open.length && fan(seat.count);
  return h("span.holding", { "aria-hidden": "true" }, avatar(seat, number), backs);
}

/**
 * @param {Seat} seat
 * @param {number} number
 */
function avatar(seat, number) {
  const attributes = { "aria-hidden": "true", "--hue": (number * 135 + 20) % 360 };
  return h("span.avatar", attributes, seat.bot ? icon("bot") : [...seat.name][0]);
}

/** @param {Seat} seat */
function badge(seat) {
  return seat.badge && h("span.badge", { class: seat.loud && "loud" }, seat.badge);
}

/**
 * @param {Table} table
 * @param {number} number
 */
function marks(table, number) {
  const state = table.turn === number ? "in-turn" : table.seats[number]?.gone && "gone";
  return { "data-seat": number, class: state };
}

/**
 * @param {Table} table
 * @param {number} number
 */
function drawSeat(table, number) {
  const seat = /** @type {Seat} */ (table.seats[number]);
  const choice = table.choices.find((each) => each.seat === number)?.button;
  // Keys and screen readers have the same choice among the buttons over the hand.
  const touch = { type: "button", tabindex: -1, "aria-hidden": "true" };
  const open = seat.open.flatMap((card) => rich([card ?? "?"]));
  const tray = {
    key: "open",
    class: open.length > FEW_OPEN && "many",
    tabindex: open.length > MAX_FAN && 0,
  };
  return h(
    open.length > 0 && open.length === seat.count ? "div.seat.all-open" : "div.seat",
    { ...marks(table, number), role: "group", "aria-label": seat.label },
    holding(seat, number),
    open.length > 0 && h("div.open", tray, open),
    h("bdi.name", {}, seat.name),
    h(
      "div.status",
      {},
      badge(seat) ||
        h("span", { class: typeof seat.latest === "string" && "said" }, rich(seat.latest)),
      h("span.points", {}, seat.points),
    ),
    choice && h("button.target", { ...touch, "data-action": choice.action }),
  );
}

/** @param {number} count */
function fan(count) {
  const shown = Math.min(count, MAX_FAN);
  const backs = Array.from({ length: shown }, (_, at) =>
    h("span.card.back", { "--at": at - (shown - 1) / 2 }),
  );
  return h("span.fan", {}, backs, h("span.count", { class: count <= 2 && "few" }, count));
}
