// The table: the others around the stock and the pile, and the reader's hand at the bottom.

/** @import { Button, Line, Rich, Table } from "../view.d.ts" */
/** @import { Child } from "../dom.js" */
import { drawCard, drawSuit, rich, spoken } from "../cards.js";
import { acting, drawButton, drawTool } from "../controls.js";
import { h, icon } from "../dom.js";
import { drawHand } from "./hand.js";
import { drawNearest, drawOthers } from "./seats.js";

const LATEST_LINES = 2;

/**
 * @param {Table} table
 * @param {Line[]} log
 * @param {Child} talkButton
 */
export function drawTable(table, log, talkButton) {
  const title = h("h1", { tabindex: -1 }, table.title, h("small", {}, table.subtitle));
  return h(
    "main.table",
    { key: "table", class: table.ownTurn && (table.giving ? "own-turn giving" : "own-turn") },
    h("header.bar", {}, title, talkButton, table.tools.map(drawTool)),
    h("div.felt", {}, drawOthers(table), drawCentre(table)),
    h("div.news", {}, drawNews(table, log)),
    h(
      "div.prompt",
      { class: table.prompt.length === 0 && !table.clock && "empty" },
      h("p", {}, rich(table.prompt)),
      table.clock && h("span", { id: "clock", role: "timer" }),
    ),
    table.nearest !== null && h("div.holder", { key: "holder" }, drawHand(table)),
    h("div.actions", {}, drawNearest(table), table.buttons.map(drawButton)),
  );
}

/**
 * An alert can last a whole round, so it leaves room for the latest play.
 * @param {Table} table
 * @param {Line[]} log
 */
function drawNews(table, log) {
  const alert = table.alert.length > 0 && drawNote("alert", table.alert, table.answers);
  const note = table.note.length > 0 && drawNote("note", table.note, []);
  const choices = table.choices.length > 0 && drawChoices(table);
  if (note || choices) return [alert, note, choices];
  const others = log.filter((line) => spoken(line.text) !== spoken(table.alert));
  const latest = others.slice(alert ? -1 : -LATEST_LINES).map(({ text }) => h("p", {}, rich(text)));
  return [h("div.latest", { key: "latest", class: alert && "short" }, latest), alert];
}

/**
 * @param {string} key
 * @param {Rich} text
 * @param {Button[]} answers
 */
function drawNote(key, text, answers) {
  return h(
    "div.note",
    { key, class: answers.length > 0 && "asks" },
    h("p", {}, rich(text)),
    answers.map(drawButton),
  );
}

/** @param {Table} table */
function drawCentre({ stock, stockLabel, draw, pile, pileLabel, suit, penalty, direction }) {
  const drawing = { type: "button", "data-action": draw, disabled: !draw };
  const cards = pile.map((card, at) => {
    const attributes = { key: `${card.rank}${card.suit}`, "--depth": pile.length - 1 - at };
    return h("span.laid", attributes, drawCard(card));
  });
  const way = direction && { role: "img", "aria-label": direction.label, title: direction.label };
  return h(
    "div.centre",
    {},
    h(
      "button.stock",
      { ...drawing, class: stock === 0 && "empty" },
      drawCard(null),
      stock !== null && h("span.count", { "aria-hidden": "true" }, stock),
      h("span.unseen", {}, stockLabel),
    ),
    h("div.pile", { role: "img", "aria-label": pileLabel }, cards),
    h(
      "div.facts",
      {},
      way && h("span.way", { ...way, class: !direction.clockwise && "reversed" }, icon("turn")),
      suit && h("span.named", {}, drawSuit(suit.suit), suit.name),
      penalty && h("span.penalty", { key: penalty }, penalty),
    ),
  );
}

/** @param {Table} table */
function drawChoices({ choices }) {
  const buttons = choices.map(({ suit, button }) =>
    h(
      "button",
      acting(button),
      suit && drawSuit(suit),
      h("bdi", {}, button.label),
      !suit && h("small", {}, rich(button.about)),
    ),
  );
  return h("div.choices", { key: "choices" }, buttons);
}
