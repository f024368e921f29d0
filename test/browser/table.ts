import type { Browser } from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";
import type { Generation } from "../host";
import type { SandboxOptions } from "../host/sandbox";
import { launchBrowser, openTable, type Table } from "./harness";

declare module "vitest" {
  interface ProvidedContext {
    generation: Generation;
    theme: "dark" | "light";
  }
}

/** `npm test` runs the browser tests on v13 in the dark theme, and `npm run test:full` on v14 in the light one. */
export const [GENERATION, THEME] = [inject("generation"), inject("theme")];

/** One for each worker, which closes it as it exits. */
let browser: Promise<Browser> | undefined;

/** A table for the running test, which must end with no error on any page. */
export async function tableFor(options?: Partial<SandboxOptions>): Promise<Table> {
  browser ??= launchBrowser();
  const table = await openTable({ generation: GENERATION, ...options }, await browser);
  onTestFinished(async () => {
    const errors = [...table.errors];
    await table.close();
    expect(errors).toEqual([]);
  });
  return { ...table, seat: (name, seatOptions) => table.seat(name, { theme: THEME, ...seatOptions }) };
}
