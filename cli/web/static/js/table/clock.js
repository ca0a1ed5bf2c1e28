// Counts the server's seconds down between views.

const HURRY_SECONDS = 10;
let ticking = 0;

/** @param {{left: number, total: number} | null} clock */
export function runClock(clock) {
  clearInterval(ticking);
  if (!clock) return;
  const endsAt = Date.now() + clock.left * 1000;
  const tick = () => {
    const element = document.getElementById("clock");
    if (!element) return;
    const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
    element.dataset.time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    element.style.setProperty("--left", String(Math.min(1, left / clock.total)));
    element.classList.toggle("urgent", left <= HURRY_SECONDS);
  };
  tick();
  ticking = setInterval(tick, 500);
}
