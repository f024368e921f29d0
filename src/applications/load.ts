import { loadScript, started, StartUpFailure } from "../foundry/start-up";

export type Windows = typeof import(".");

/** The windows are fetched when one is first opened. */
export async function windows(): Promise<Windows> {
  await started();
  return loadScript(import("."));
}

/** For a click. If the windows cannot be loaded, the user has been shown why, and nothing opens. */
export async function withWindows(open: (all: Windows) => unknown): Promise<void> {
  try {
    await open(await windows());
  } catch (error) {
    if (!(error instanceof StartUpFailure)) throw error;
  }
}
