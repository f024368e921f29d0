import { ownActors } from "../../applications/kit/actors";
import { withWindows } from "../../applications/load";
import { MODULE_ID } from "../../core/flags";
import { LANGUAGE_ROOT, t } from "../../foundry/words";

// The ways in that start from no document: the token controls, the keyboard and the Items directory.

async function openOwnWorkshop(): Promise<void> {
  const [likeliest] = ownActors();
  if (likeliest) await withWindows((all) => all.openWorkshop(likeliest.value));
  else ui.notifications.warn(t("craft.noCharacter"));
}

function openPartyBoard(): Promise<void> {
  return withWindows((all) => all.openBoard());
}

/** Foundry looks these words up itself, once the language has loaded. */
const fullKey = (key: string): string => `${LANGUAGE_ROOT}.${key}`;

const SHIFT = "Shift" as foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;

const SHORTCUTS = [
  { name: "workshop", icon: "toolbox", modifiers: [], open: openOwnWorkshop },
  { name: "party", icon: "clipboard-list", modifiers: [SHIFT], open: openPartyBoard },
];

export function addSceneControls(): void {
  Hooks.on("getSceneControlButtons", (controls) => {
    const tools = controls.tokens?.tools;
    if (!tools) return;
    for (const { name, icon, open } of SHORTCUTS) {
      const id = `${MODULE_ID}-${name}`;
      tools[id] = {
        name: id,
        title: fullKey(`entrances.${name}.title`),
        icon: `fa-solid fa-${icon}`,
        order: Object.keys(tools).length,
        button: true,
        visible: true,
        onChange: () => void open(),
      };
    }
  });
}

export function addKeybindings(): void {
  for (const { name, modifiers, open } of SHORTCUTS) {
    game.keybindings.register(MODULE_ID, name, {
      name: fullKey(`entrances.${name}.title`),
      hint: fullKey(`entrances.${name}.hint`),
      editable: [{ key: "KeyK", modifiers }],
      onDown() {
        void open();
        return true;
      },
    });
  }
}

const DIRECTORY_BUTTON = `${MODULE_ID}-workshop`;

export function addDirectoryButton(): void {
  Hooks.on("renderItemDirectory", (_directory, element) => {
    const actions = element.querySelector(".header-actions");
    // The header outlasts a drawing of the list alone.
    if (!actions || actions.querySelector(`.${DIRECTORY_BUTTON}`)) return;
    const icon = Object.assign(document.createElement("i"), { className: "fa-solid fa-toolbox", inert: true });
    const button = Object.assign(document.createElement("button"), { type: "button", className: DIRECTORY_BUTTON });
    button.append(icon, t("entrances.workshop.title"));
    button.addEventListener("click", openOwnWorkshop);
    actions.append(button);
  });
}
