import { install } from "./ui/api/install";
import { addCards, addHeaderButtons, addMenus } from "./ui/entrances";
import { runtime, windows } from "./ui/lazy";

Hooks.once("init", () => {
  install();
  addMenus();
  addHeaderButtons();
  addCards();
});

void runtime.then(async ({ greeting }) => {
  const window = greeting();
  if (window) await (await windows())[window]();
});
