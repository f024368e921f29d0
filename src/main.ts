import { startOptional } from "./foundry/start-up";
import { addCards } from "./hooks/cards";
import { addEntrances } from "./hooks/entrances";
import { greet } from "./hooks/greeting";
import { addNativeSettings } from "./hooks/native-settings";
import { setUpNewWorld } from "./hooks/upkeep/new-world";
import { init, start } from "./start";

Hooks.once("init", () => {
  if (!init()) return;
  addEntrances();
  addCards();
});

Hooks.once("ready", async () => {
  if (!(await start())) return;
  await startOptional("upkeep", setUpNewWorld);
  await startOptional("settings", addNativeSettings);
  await startOptional("upkeep", greet);
});
