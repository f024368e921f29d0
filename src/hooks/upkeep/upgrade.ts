import { flagOf } from "../../core/flags";
import { needsUpgrade } from "../../domain/inventory/upgrade";
import { itemData } from "../../foundry/documents";
import { onSettingsChange } from "../../foundry/settings";
import { liveEnv, readSetting } from "../../foundry/world";
import type { ItemData } from "../../model/ports/world";
import { sendQuietly } from "./quiet";

const isMyJob = (): boolean => game.users.activeGM?.id === game.user.id;

/** The scratch actors of "Check this world" follow rules of their own. */
const isScratch = (source: object): boolean => flagOf(source, "scratch") !== undefined;

/** Looks at all of its items, unless it is told which. A thousand may arrive at once, so the others are not even read. */
async function upgradeActor(uuid: string, items?: ItemData[]): Promise<void> {
  const env = liveEnv();
  const isOld = (items ?? env.world.actor(uuid)?.items ?? []).some((item) => needsUpgrade(env, item));
  const actor = isOld && env.world.actor(uuid);
  if (actor && !isScratch(actor.source)) await sendQuietly("upgrade", uuid, {});
}

async function upgradeWorld(): Promise<void> {
  // The world's actors go first, since unlinked tokens share their items.
  const uuids = new Set([...game.actors.contents, ...liveEnv().world.actors()].map(({ uuid }) => uuid));
  for (const uuid of uuids) await upgradeActor(uuid);
}

const settingsNow = (): string => readSetting("options") + readSetting("system");

/** Upgrades the items that format 1 or an earlier table of quality left, also when an undo or an import brings one. */
export function watchOldItems(): void {
  const arrived = (item: FoundryItem): void => {
    if (item.parent && isMyJob()) void upgradeActor(item.parent.uuid, [itemData(item)]);
  };
  Hooks.on("createItem", arrived);
  Hooks.on("updateItem", arrived);
  for (const hook of ["createActiveEffect", "updateActiveEffect"] as const) {
    Hooks.on(hook, ({ parent }: ActiveEffect.Implementation) => {
      if (parent?.documentName === "Item") arrived(parent);
    });
  }
  Hooks.on("createActor", (actor) => actor.items.contents.forEach(arrived));
  let settings = settingsNow();
  onSettingsChange(() => {
    if (settings === settingsNow()) return;
    settings = settingsNow();
    if (isMyJob()) void upgradeWorld();
  });
  if (isMyJob()) void upgradeWorld();
}
