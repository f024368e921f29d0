import { needsUpgrade } from "../../domain/inventory/upgrade";
import { itemData } from "../../foundry/documents";
import { liveEnv } from "../../foundry/world";
import { sendQuietly } from "./quiet";

const isMyJob = (): boolean => game.users.activeGM?.id === game.user.id;

async function upgradeWorld(): Promise<void> {
  // The world's actors go first, since unlinked tokens share their items.
  const uuids = new Set([...game.actors.contents, ...liveEnv().world.actors()].map(({ uuid }) => uuid));
  for (const uuid of uuids) {
    const env = liveEnv();
    if (env.world.actor(uuid)?.items.some((item) => needsUpgrade(env, item))) await sendQuietly("upgrade", uuid, {});
  }
}

/** Upgrades the items that format 1 left: those there now, and any that an undo or an import brings back. */
export function watchOldItems(): void {
  const arrived = (item: FoundryItem): void => {
    if (item.parent && isMyJob() && needsUpgrade(liveEnv(), itemData(item)))
      void sendQuietly("upgrade", item.parent.uuid, {});
  };
  Hooks.on("createItem", arrived);
  Hooks.on("updateItem", arrived);
  if (isMyJob()) void upgradeWorld();
}
