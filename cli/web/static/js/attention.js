// Makes sure that a turn is noticed, and that a screen reader hears what happens.

/** @import { View } from "./view.d.ts" */
import { spoken } from "./cards.js";
import { byId } from "./dom.js";

const MAX_ANNOUNCED = 8;
const HURRY_SECONDS = 10;
const TONE_SECONDS = 0.13;
const TAIL_SECONDS = 0.35;

/** @type {AudioContext | null} browsers allow none before the first touch */
let audio = null;
let allowed = false;
let silence = 0;
let hurry = 0;

for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (!allowed) sound(audio, 0);
  });
}

/**
 * Even a silent context keeps a phone's processor busy, so it runs only while it is needed.
 * @param {AudioContext} context
 * @param {number} seconds
 */
async function sound(context, seconds) {
  clearTimeout(silence);
  await context.resume();
  allowed = true;
  clearTimeout(silence);
  silence = setTimeout(() => context.suspend(), (seconds + TAIL_SECONDS) * 1000);
}

/**
 * @param {View | null} before
 * @param {View} view
 */
export function notify(before, view) {
  const { table } = view;
  document.title = view.title;
  if (view.sound && table?.ownTurn && !before?.table?.ownTurn) ring([660, 880]);
  clearTimeout(hurry);
  if (view.sound && table?.ownTurn && table.clock && table.clock.left > HURRY_SECONDS) {
    hurry = setTimeout(ring, (table.clock.left - HURRY_SECONDS) * 1000, [880, 880, 880]);
  }
  if (before?.id === view.id) announce(news(before, view));
}

/** @param {number[]} pitches */
function ring(pitches) {
  if (!audio) return;
  navigator.vibrate?.(pitches.flatMap(() => [70, 60]));
  sound(audio, pitches.length * TONE_SECONDS);
  for (const [at, frequency] of pitches.entries()) {
    const start = audio.currentTime + at * TONE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain
      .setValueAtTime(0.2, start)
      .exponentialRampToValueAtTime(0.001, start + TAIL_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + TAIL_SECONDS);
  }
}

/**
 * @param {View} before
 * @param {View} view
 */
function news(before, view) {
  const old = sentences(before);
  const fresh = [...sentences(view)].filter(([key]) => !old.has(key));
  return [...new Set(fresh.map(([, text]) => text.trim()))]; // An alert may be in the log too.
}

/** @param {View} view */
function sentences({ talk, table }) {
  const lines = [...(talk?.log ?? []), ...(talk?.chat ?? [])];
  const said = lines.map((line) => [line.number, `${line.name} ${spoken(line.text)}`]);
  if (table) said.push(["note", spoken(table.note)]);
  if (table?.ownTurn) said.push([table.ownTurn, spoken(table.prompt)]);
  const found = new Map(said.map((pair) => [pair.join(" "), String(pair[1])]));
  // A countdown in it is not news each second.
  const alert = spoken(table?.alert ?? "");
  return found.set(`alert ${alert.replace(/\d+:\d\d/g, "")}`, alert);
}

/** @param {string[]} texts */
function announce(texts) {
  const region = byId("announcer");
  for (const text of texts.filter(Boolean)) {
    region.appendChild(document.createElement("p")).textContent = text;
  }
  while (region.children.length > MAX_ANNOUNCED) region.firstElementChild?.remove();
}
