import { windows } from "../applications/load";
import { flagOf, MODULE_ID } from "../core/flags";
import { itemData } from "../foundry/documents";
import { started } from "../foundry/started";
import { currentSystem } from "../foundry/system";
import { LANGUAGE_ROOT, t } from "../foundry/words";

type Windows = Awaited<ReturnType<typeof windows>>;

interface Entrance {
  name: string;
  label: string;
  icon: string;
  open(all: Windows): unknown;
}

function entrancesFor(document: FoundryDocument | undefined): Entrance[] {
  const uuid = document?.uuid ?? "";
  if (document?.documentName === "Actor" && document.isOwner && !document.pack) {
    const fatigue = flagOf(document._source, "fatigue");
    const label =
      fatigue === "fatigued" || fatigue === "exhausted"
        ? t("bench.buttonTired", { state: t(`fatigue.${fatigue}`) })
        : t("bench.button");
    return [{ name: "workshop", label, icon: "toolbox", open: (all) => all.openWorkshop(uuid) }];
  }
  const facts = document?.documentName === "Item" && currentSystem().facts(itemData(document as FoundryItem));
  if (!facts || facts.money || flagOf(document._source, "material")) return [];
  const entrances: (Entrance | false)[] = [
    { name: "craft", label: t("rules.task.craft"), icon: "hammer", open: (all) => all.openCraft({ item: uuid }) },
    !!document.parent &&
      !document.pack && {
        name: "condition",
        label: t("condition.button"),
        icon: "heart-crack",
        open: (all) => all.openCondition(uuid),
      },
    game.user.isGM && {
      name: "blueprint",
      label: t("blueprint.button"),
      icon: "scroll",
      open: (all) => all.openBlueprint(uuid),
    },
  ];
  return entrances.flatMap((entrance) => entrance || []);
}

/** Header buttons on both kinds of sheet. Nothing is put into a system's own markup. */
export function addHeaderButtons(): void {
  Hooks.on("getHeaderControlsDocumentSheetV2", (sheet, entries) => {
    // Foundry gives the list of entries, which the types declare as one entry without `onClick`.
    const controls = entries as object as (typeof entries & { onClick(): unknown })[];
    const document = sheet.document as FoundryDocument | undefined;
    // A system's small configuration windows are document sheets too.
    if (sheet.constructor !== document?.sheet?.constructor) return;
    for (const { name, label, icon, open } of entrancesFor(document)) {
      controls.push({
        action: `${MODULE_ID}-${name}`,
        label,
        icon: `fa-solid fa-${icon}`,
        onClick: () => windows().then(open),
      });
    }
  });
  for (const kind of ["Actor", "Item"] as const) {
    Hooks.on(`get${kind}SheetHeaderButtons`, ({ document }, buttons) => {
      const ours = entrancesFor(document).map(({ name, label, icon, open }) => ({
        class: `${MODULE_ID}-${name}`,
        label,
        icon: `fa-solid fa-${icon}`,
        onclick: () => windows().then(open),
      }));
      buttons.unshift(...ours);
    });
  }
}

const MENUS: Omit<Entrance, "label">[] = [
  { name: "settings", icon: "gear", open: (all) => all.openSettings() },
  { name: "overview", icon: "clipboard-list", open: (all) => all.openOverview() },
  { name: "exchange", icon: "scroll", open: (all) => all.openExchange() },
  { name: "check", icon: "stethoscope", open: (all) => all.openCheck() },
];

export function addMenus(): void {
  for (const { name, icon, open } of MENUS) {
    // A menu must name a window class at start-up, before ours are loaded.
    class Launcher extends foundry.applications.api.ApplicationV2 {
      override async render(): Promise<this> {
        await windows().then(open);
        return this;
      }
    }
    const [title, hint] = [`${LANGUAGE_ROOT}.${name}.title`, `${LANGUAGE_ROOT}.${name}.hint`];
    game.settings.registerMenu(MODULE_ID, `${name}Menu`, {
      name: title,
      label: title,
      hint,
      icon: `fa-solid fa-${icon}`,
      type: Launcher,
      restricted: true,
    });
  }
}

async function drawMessage(message: FoundryMessage, html: HTMLElement): Promise<void> {
  await started;
  if (flagOf(message._source, "card")) {
    const { drawCard } = await import("../chat/card");
    await drawCard(message, html);
  } else if (message.rolls.length) {
    const { markIfVoid } = await import("../chat/voided");
    markIfVoid(message, html);
  }
}

export function addCards(): void {
  Hooks.on("renderChatMessageHTML", (message: FoundryMessage, html: HTMLElement) => void drawMessage(message, html));
}
