import { install } from "./api/install";
import { windows } from "./applications/load";
import { addCards } from "./hooks/cards";
import { addEntrances } from "./hooks/entrances";

Hooks.once("init", () => {
  install();
  addEntrances();
  addCards();
});

// The rest is fetched once the game is ready, so the module adds little to a world's loading time.
Hooks.once("ready", async () => {
  const { start, addNativeSettings, greeting } = await import("./start");
  await start();
  addNativeSettings();
  const opener = greeting();
  if (!opener) return;
  const all = await windows();
  await all[opener]();
});
