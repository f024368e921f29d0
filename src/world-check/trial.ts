import { intercept, Panel } from "../applications/kit/panel";
import { expect } from "../foundry/checks/check";
import { causeOf } from "../foundry/checks/run";
import { sleep } from "../ledger/store";

/** A window draws its odds only after a pause in which typing could go on. This outlasts that pause. */
const FORECAST_MS = 120;

export type Opener = () => Promise<unknown>;

/** A real window that the GM does not see, and that remembers why it could not be drawn. */
class TrialPanel extends Panel {
  fault?: string;

  protected override problemsOf(error: unknown): string[] {
    this.fault ??= causeOf(error);
    return [];
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.style.visibility = "hidden";
  }

  tabs(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(".mm-tabs button")];
  }
}

const labelOf = (tab: HTMLElement | undefined): string => tab?.textContent?.trim() ?? "";

async function clickThrough(panel: TrialPanel): Promise<void> {
  await panel.render(true);
  await sleep(FORECAST_MS);
  await panel.render();
  if (panel.fault) throw new Error(panel.fault);
  for (const [index, label] of panel.tabs().map(labelOf).entries()) {
    panel.tabs()[index]?.click();
    await panel.render();
    if (panel.fault) throw new Error(`${label}: ${panel.fault}`);
    expect(labelOf(panel.tabs().find(({ ariaPressed }) => ariaPressed === "true")), label);
  }
}

/** Opens a window and each of its tabs. Throws if one throws, or shows a refusal in place of its content. */
export async function tryWindow(opener: Opener): Promise<void> {
  const [options, build] = await intercept(opener);
  // Closing a window may be an answer, as with the welcome.
  const panel = new TrialPanel({ ...options, onClose: undefined }, build);
  await clickThrough(panel).finally(() => panel.close({ animate: false }));
}
