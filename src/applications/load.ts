import { started } from "../foundry/started";

/** The windows are fetched when one is first opened. */
export async function windows(): Promise<typeof import(".")> {
  await started;
  return import(".");
}
