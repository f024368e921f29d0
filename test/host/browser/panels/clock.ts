import { button, field, h } from "../dom";
import { tab } from "../tab";

const SECONDS = { days: 86_400, hours: 3_600 };

/** Shows the world clock. A GM can move it, as a calendar module would. */
export function clockControl(): HTMLElement {
  const { time, user } = tab.globals.game;
  const now = h("output", { "aria-label": "World clock" });
  function draw(): void {
    const day = Math.floor(time.worldTime / SECONDS.days) + 1;
    now.textContent = `Day ${day}, ${new Date(time.worldTime * 1000).toISOString().slice(11, 16)}`;
  }
  tab.client.hooks.on("updateWorldTime", draw);
  draw();
  if (!user.isGM) return now;

  const amount = h("input", { type: "number", value: 1 });
  const buttons = Object.entries(SECONDS).map(([unit, seconds]) =>
    button(`Advance ${unit}`, () => time.advance(Math.round(Number(amount.value) * seconds))),
  );
  return h("div", { class: "host-clock" }, now, field("By (negative rewinds)", amount), ...buttons);
}
