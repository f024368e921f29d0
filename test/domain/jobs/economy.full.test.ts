import { expect, it } from "vitest";
import { playAll } from "./edited-items";

it.each(["whyUnverified", "allowanceRequests"])("does not hold without %s", async (guard) => {
  const patch = (code: string): string => {
    const patched = code.replace(new RegExp(`function ${guard}\\(.*\\) \\{`), "$& return [];");
    expect(patched).not.toBe(code);
    return patched;
  };
  await expect(playAll(patch)).rejects.toThrow(/^(a salvage|a product's|a repair's|an edited weapon|Improvised work)/);
});
