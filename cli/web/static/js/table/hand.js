// The hand, in as many overlapping rows as it takes to leave each card a finger's width.

/** @import { Table } from "../view.d.ts" */
import { drawCard } from "../cards.js";
import { h } from "../dom.js";
import { SIDE_PANEL } from "../talk.js";

const FINGER_PIXELS = 38;
const MAX_ROWS = 3;
const MAX_FANNED = 14;
const SIDE_PANEL_PIXELS = 320;
const SHORT_SCREEN = matchMedia("(max-height: 480px)");

/** @param {Table} table */
export function drawHand({ hand, labels }) {
  const room = innerWidth - (SIDE_PANEL.matches ? SIDE_PANEL_PIXELS : 0);
  const fitting = Math.floor(room / FINGER_PIXELS);
  const rows = Math.min(SHORT_SCREEN.matches ? 1 : MAX_ROWS, Math.ceil(hand.length / fitting)) || 1;
  const columns = Math.ceil(hand.length / rows);
  const fanned = rows === 1 && columns > 1 && columns <= MAX_FANNED;
  /** @type {Record<string, number>} */
  const twins = {};
  const cards = hand.map(({ card, action, state, hinted, fresh, about }, at) => {
    const face = card ? `${card.rank}${card.suit ?? ""}` : "hidden";
    twins[face] = (twins[face] ?? 0) + 1;
    const attributes = {
      key: `${face}-${twins[face]}`,
      type: "button",
      class: [state, hinted && "hinted", fresh && "fresh"].filter(Boolean).join(" "),
      "data-card": face,
      "data-action": action,
      "aria-disabled": String(state !== "playable" && state !== "chosen"),
      "aria-pressed": state === "chosen" && "true",
      title: about || null,
      "--column": (at % columns) - (columns - 1) / 2,
      "--bend": fanned ? (2 * at) / (columns - 1) - 1 : 0,
      "--row": Math.floor(at / columns),
    };
    return h("button.held", attributes, drawCard(card), h("span.unseen", {}, card?.name ?? "?"));
  });
  const layout = { "--rows": rows, "--gaps": Math.max(columns - 1, 1), "data-rows": rows };
  return h(
    "div.hand",
    { role: "group", "aria-label": labels.hand, tabindex: -1, ...layout },
    cards,
  );
}
