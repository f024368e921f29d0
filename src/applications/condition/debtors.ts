import { MODULE_ID } from "../../core/flags";
import { valueAt } from "../../core/paths";
import type { Env } from "../../model/ports/env";
import { debtorsAmong } from "../../queries/owed-checks";

const owes = (item: PlainData): boolean => valueAt(item.flags, `${MODULE_ID}.owed`) !== undefined;

const holdsOwing = (source: unknown): boolean => ((valueAt(source, "items") ?? []) as PlainData[]).some(owes);

/** All who owe a check. An item that owes one may have been given to an actor who has no other data of ours. */
export function debtors(env: Env): string[] {
  const tokens = game.scenes.contents.flatMap((scene) =>
    scene.tokens.filter((token) => !token.actorLink && holdsOwing(token._source.delta)),
  );
  const candidates = [
    ...env.world.actors(),
    ...game.actors.filter((actor) => holdsOwing(actor._source)),
    ...tokens.flatMap((token) => token.actor ?? []),
  ];
  return debtorsAmong(
    env,
    candidates.map(({ uuid }) => uuid),
  );
}
