import { holdsOurData, NEW_WORLD_OPTIONS } from "../../domain/settings/new-world";
import { runsTheWorld } from "../../foundry/orders";
import { mayWriteSettings } from "../../foundry/permissions";
import { liveEnv } from "../../foundry/world";
import { sendQuietly } from "./quiet";

/** Gives a world that holds nothing of ours the options of a new one, and its system's preset, before anything can be done in it. */
export async function setUpNewWorld(): Promise<void> {
  if (!runsTheWorld() || !mayWriteSettings(game.user) || holdsOurData(liveEnv())) return;
  const system = await liveEnv().system.configPreset?.();
  await sendQuietly("configure", null, { world: NEW_WORLD_OPTIONS, ...(system && { system }) });
}
