import { Refused } from "../core/refusal";
import { text, type Text } from "../core/text";
import { pinNotice } from "./chat";
import { say } from "./words";

// What happens when a part of the module fails to start, or to load.

/** The parts that the rest can do without. Each has its words under `startUp.parts`. */
export type OptionalPart = "entrances" | "cards" | "products" | "combat" | "upkeep" | "settings";

const reported = new Set<string>();

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Foundry has no notifications, and no language, until the game is ready. */
function reportOnce(topic: string, words: Text, error: unknown): void {
  if (reported.has(topic)) return;
  reported.add(topic);
  console.error(error);
  const show = (): void => void pinNotice("error", say(words));
  if (game.ready) show();
  else Hooks.once("ready", show);
}

/** Runs `start`. If it fails, the user is told and the module goes on without that part. */
export async function startOptional(part: OptionalPart, start: () => unknown): Promise<void> {
  try {
    await start();
  } catch (error) {
    if (error instanceof StartUpFailure) return;
    const words = text("startUp.partFailed", { part: text(`startUp.parts.${part}`), error: messageOf(error) });
    reportOnce(part, words, error);
  }
}

/** A failure that the user has been shown already. */
export class StartUpFailure extends Refused {}

let failure: StartUpFailure | undefined;

/** Runs `start`, unless an essential part has failed before. Gives whether the module can go on. */
export function startEssential(start: () => void): boolean {
  try {
    if (!failure) start();
  } catch (error) {
    const words = text("startUp.failed", { error: messageOf(error) });
    failure = new StartUpFailure([words]);
    reportOnce("essential", words, error);
  }
  return !failure;
}

let announce = (): void => undefined;

const finished = new Promise<void>((resolve) => {
  announce = resolve;
});

export function finishStartUp(): void {
  announce();
}

/** Resolves once this tab hears orders, and rejects if it never will. Windows, cards and commands wait for it. */
export async function started(): Promise<void> {
  await finished;
  if (failure) throw failure;
}

/** Waits for an `import()`. A script that cannot be fetched is reported, since nothing else would show why. */
export async function loadScript<Script>(loading: Promise<Script>): Promise<Script> {
  try {
    return await loading;
  } catch (error) {
    const words = text("startUp.notLoaded");
    reportOnce("script", words, error);
    throw new StartUpFailure([words]);
  }
}
