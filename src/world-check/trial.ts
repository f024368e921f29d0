import { intercept, type Openable } from "../applications/kit/opening";
import { expect } from "../foundry/checks/check";
import { causeOf } from "../foundry/checks/run";
import { sleep } from "../ledger/store";

/** A window draws its odds only after a pause in which typing could go on. This outlasts that pause. */
const FORECAST_MS = 120;

export type Opener = () => Promise<unknown>;

const tabsOf = ({ element }: Openable): HTMLElement[] => [...element.querySelectorAll<HTMLElement>(".mm-tabs button")];

const labelOf = (tab: HTMLElement | undefined): string => tab?.textContent?.trim() ?? "";

async function draw(window: Openable): Promise<void> {
  await window.render({ force: true });
  if (window.refusal) throw new Error(window.refusal.join(" "));
}

async function drawTab(window: Openable, index: number, label: string): Promise<void> {
  tabsOf(window)[index]?.click();
  await draw(window).catch((error: unknown) => {
    throw new Error(`${label}: ${causeOf(error)}`);
  });
  expect(labelOf(tabsOf(window).find(({ ariaPressed }) => ariaPressed === "true")), label);
}

async function clickThrough(window: Openable): Promise<void> {
  await draw(window);
  await sleep(FORECAST_MS);
  await draw(window);
  for (const [index, label] of tabsOf(window).map(labelOf).entries()) await drawTab(window, index, label);
  for (const enter of window.otherStates?.() ?? []) {
    await enter();
    await draw(window);
  }
}

/** Opens a window unseen, and each of its tabs. Throws if one throws, or shows a refusal in place of its content. */
export async function tryWindow(opener: Opener): Promise<void> {
  const window = await intercept(opener);
  await clickThrough(window).finally(() => window.close({ animate: false }));
}
