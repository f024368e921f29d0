import { same } from "../ledger/paths";
import type { Context } from "./context";
import { crafterRecord } from "./crafter/record";
import type { Env } from "./env";
import type { Grant } from "./grants";
import { entriesOf } from "./settings";
import type { ActorData } from "./world";

export function setGrant({ world }: Context, granted: boolean, ...grant: Grant): void {
  world.setEntry("grants", grant.join(" "), granted || null);
}

/** The rest of each grant of one kind. */
export function grantsOf({ world }: Env, kind: Grant[0]): string[][] {
  return Object.keys(entriesOf(world, "grants"))
    .filter((key) => key.startsWith(`${kind} `))
    .map((key) => key.split(" ").slice(1));
}
/** False when a player has typed numbers that no GM has seen yet. */
export function isVouchedFor({ world }: Env, actor: ActorData): boolean {
  const typed = crafterRecord.read(actor);
  const blank = !typed.skills.length && !Object.keys(typed.profiles).length;
  return blank || same(entriesOf(world, "grants")[`crafter ${actor.uuid}`], typed);
}

export function vouchFor({ world }: Context, uuid: string): void {
  const actor = world.actor(uuid);
  if (actor) world.setEntry("grants", `crafter ${uuid}`, crafterRecord.read(actor));
}
