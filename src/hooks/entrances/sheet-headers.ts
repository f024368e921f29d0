import { flagOf, MODULE_ID } from "../../core/flags";
import { itemData } from "../../foundry/documents";
import { t } from "../../foundry/words";
import { actorEntrances, enter, itemEntrances, type Entrance } from "./entrances";

interface HeaderButton {
  id: string;
  label: string;
  icon: string;
  onClick(): unknown;
}

function buttonsOf<Subject extends { uuid: string }>(entrances: Entrance<Subject>[], subject: Subject): HeaderButton[] {
  return entrances
    .filter(({ appliesTo }) => appliesTo(subject))
    .map((entrance) => ({
      id: `${MODULE_ID}-${entrance.name}`,
      label: entrance.label,
      icon: `fa-solid fa-${entrance.icon}`,
      onClick: () => enter(entrance, subject.uuid),
    }));
}

/** The sheet has no other place for a crafter's fatigue. */
function withFatigue(button: HeaderButton, actor: FoundryActor): HeaderButton {
  const fatigue = flagOf(actor._source, "fatigue");
  if (fatigue !== "fatigued" && fatigue !== "exhausted") return button;
  return { ...button, label: t("bench.buttonTired", { state: t(`fatigue.${fatigue}`) }) };
}

function buttonsFor(document: FoundryDocument | undefined): HeaderButton[] {
  if (document?.documentName === "Item") return buttonsOf(itemEntrances(), itemData(document));
  if (document?.documentName !== "Actor") return [];
  return buttonsOf(actorEntrances(), document).map((button) => withFatigue(button, document));
}

/** Header buttons on both kinds of sheet. Nothing is put into a system's own markup. */
export function addHeaderButtons(): void {
  Hooks.on("getHeaderControlsDocumentSheetV2", (sheet, entries) => {
    // Foundry gives the list of entries, which the types declare as one entry.
    const controls = entries as object as (typeof entries)[];
    const document = sheet.document as FoundryDocument | undefined;
    // A system's small configuration windows are document sheets too.
    if (sheet.constructor !== document?.sheet?.constructor) return;
    controls.push(...buttonsFor(document).map(({ id, ...button }) => ({ ...button, action: id })));
  });
  for (const kind of ["Actor", "Item"] as const) {
    Hooks.on(`get${kind}SheetHeaderButtons`, ({ document }, buttons) => {
      const ours = buttonsFor(document).map(({ id, label, icon, onClick }) => ({
        class: id,
        label,
        icon,
        onclick: onClick,
      }));
      buttons.unshift(...ours);
    });
  }
}
