// The players: clockwise from the left, with the reader at the bottom.

/** @import { Seat, Table } from "../view.d.ts" */
import { rich } from "../cards.js";
import { h, icon } from "../dom.js";

const MAX_FAN = 7;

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
  return h("div.nearest", marks(table, table.nearest), h("bdi.name", {}, seat.name), state);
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
  return { "data-seat": number, class: state, "--hue": (number * 135 + 20) % 360 };
}

/**
 * @param {Table} table
 * @param {number} number
 */
function drawSeat(table, number) {
  const seat = /** @type {Seat} */ (table.seats[number]);
  const avatar = h("span.avatar", {}, seat.bot ? icon("bot") : [...seat.name][0]);
  const open = seat.open.flatMap((card) => rich([card ?? "?"]));
  return h(
    "div.seat",
    { ...marks(table, number), role: "group", "aria-label": seat.label },
    open.length > 0 && h("div.open", {}, open),
    open.length !== seat.count &&
      h("div.holding", { "aria-hidden": "true" }, avatar, fan(seat.count)),
    h("bdi.name", {}, seat.name),
    h(
      "div.status",
      {},
      badge(seat) || h("span", {}, rich(seat.latest)),
      h("span.points", {}, seat.points),
    ),
  );
}

/** @param {number | null} count */
function fan(count) {
  if (count === null) return null;
  const shown = Math.min(count, MAX_FAN);
  const backs = Array.from({ length: shown }, (_, at) =>
    h("span.card.back", { "--at": at - (shown - 1) / 2 }),
  );
  return h("span.fan", {}, backs, h("span.count", { class: count <= 2 && "few" }, count));
}
