import english from "../../lang/en.json";
import type { Text } from "../../src/rules";

export function entryAt(key: string): unknown {
  return key
    .split(".")
    .reduce<unknown>((node, part) => (node as Record<string, unknown>)?.[part], english.MAKE_AND_MEND);
}

function problemsOf({ key, values = {} }: Text): string[] {
  const entry = entryAt(key);
  const plural = entry as { one?: string; other?: string } | undefined;
  const forms = typeof entry === "string" ? [entry] : "count" in values ? [plural?.one, plural?.other] : [undefined];
  return forms.flatMap((form) => {
    if (typeof form !== "string") return [`${key} has no words`];
    const names = [...form.matchAll(/\{(\w+)\}/g)].map(([, name]) => name!);
    return names.filter((name) => values[name] === undefined).map((name) => `${key} lacks ${name}`);
  });
}

/** Missing words, unfilled placeholders and numbers that are not finite, anywhere in what the rules gave. */
export function flawsIn(value: unknown): string[] {
  if (typeof value === "number") return Number.isFinite(value) ? [] : [String(value)];
  if (typeof value !== "object" || value === null) return [];
  return [...("key" in value ? problemsOf(value as Text) : []), ...Object.values(value).flatMap(flawsIn)];
}
