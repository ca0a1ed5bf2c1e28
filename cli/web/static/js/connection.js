// The socket to the server, which is opened anew whenever it is lost or may have been.

/** @import { View } from "./view.d.ts" */

const SILENCE_MS = 5000;
const RETRY_MS = 400;
const REFUSED_RETRY_MS = 3000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #language = document.documentElement.lang;
  #show;
  #lost;

  /**
   * @param {(view: View) => void} show
   * @param {(refusal?: string) => void} lost
   */
  constructor(show, lost) {
    this.#show = show;
    this.#lost = lost;
    // After a sleep a dead socket can look open for a long time, so none is trusted.
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    addEventListener("pageshow", (event) => event.persisted && this.#open());
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#lose());
    addEventListener("pagehide", () => this.#close());
    this.#open();
  }

  /**
   * Nothing is kept for later: by then the table may have moved on.
   * @param {{action?: string, value?: string}} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #open() {
    this.#close();
    const socket = new WebSocket(`ws://${location.host}/socket?language=${this.#language}`);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#after(SILENCE_MS, () => this.#lose());
  }

  /** @param {View | {refusal?: string}} message */
  #receive(message) {
    this.#after(SILENCE_MS, () => this.#lose());
    if ("id" in message) this.#show(message);
    else if (message.refusal) this.#lose(message.refusal);
    else this.send({});
  }

  /** @param {string} [refusal] */
  #lose(refusal) {
    this.#close();
    this.#lost(refusal);
    this.#after(refusal ? REFUSED_RETRY_MS : RETRY_MS, () => this.#retry());
  }

  /** Browsers slow down sockets that keep failing, by seconds, but not plain requests. */
  async #retry() {
    const answer = await fetch("/", { method: "HEAD", signal: AbortSignal.timeout(2000) }).catch(
      () => null,
    );
    if (this.#socket) return;
    if (answer?.ok) this.#open();
    else if (answer?.status === 403) location.reload();
    else this.#lose();
  }

  #close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}
