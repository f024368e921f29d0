import { stringAt } from "./paths";

/** A document's name before the Babele module translated it. */
export function originalName(source: object): string | undefined {
  return stringAt(source, "flags.babele.originalName") || undefined;
}
