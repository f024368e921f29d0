import type { Env } from "../env";
import type { Context } from "../orders/context";
import { keysOf } from "./entries";
import type { Grant } from "./grants";

export function setGrant({ world }: Context, granted: boolean, ...grant: Grant): void {
  world.setEntry("grants", grant.join(" "), granted || null);
}

/** The rest of each grant of one kind. */
export function grantsOf({ world }: Env, kind: Grant[0]): string[][] {
  return keysOf(world, "grants")
    .filter((key) => key.startsWith(`${kind} `))
    .map((key) => key.split(" ").slice(1));
}
