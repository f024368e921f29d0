import { expect, it } from "vitest";
import { playAll } from "./leaks";

// The test of secrets must fail when any one guard is taken out.

it.each([
  ["knowsWorkOf", "return true;", "an unseen actor"],
  ["knowsOf", "return true;", "an unseen actor"],
  ["forObservers", "return words;", "another's purse"],
  ["knowsProduct", "return true;", "a (hidden )?blueprint"],
  ["madeBy", "return source;", "a hidden blueprint"],
  ["isSecretEntry", "return false;", "a (hidden )?blueprint|an unidentified item"],
  ["itemRedaction", "return;", "an unidentified item"],
  ["disguisedName", "return;", "an unidentified item"],
  ["knowsPlace", "return true;", "a hidden place"],
  ["isRevealed", "return true;", "a secret find"],
  ["rollViewers", "return null;", "a blind roll"],
])("does not hold without %s", async (guard, body, leaked) => {
  const patch = (code: string): string => {
    const patched = code.replace(new RegExp(`function ${guard}\\(.*\\) \\{`), `$& ${body}`);
    expect(patched).not.toBe(code);
    return patched;
  };
  await expect(playAll(patch)).rejects.toThrow(new RegExp(`^(${leaked})`));
});
