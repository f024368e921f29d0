import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { countForeign, foreignDocuments, type ForeignKind } from "../../foundry/foreign-data";
import { loadScript } from "../../foundry/start-up";
import { t } from "../../foundry/words";
import type { ImportOffer } from "../../queries/blueprints/exchange";
import type { ImportInput } from "../../queries/blueprints/files";
import { warningOfRefusal } from "../kit/act";

const FOREIGN: ForeignKind[] = ["Item", "RollTable"];

export const STARTER_OFFER = "starter";

/** The other modules' data that this world has. */
export async function foreignOffers(): Promise<ImportOffer[]> {
  const counts = await Promise.all(FOREIGN.map(countForeign));
  return FOREIGN.flatMap((id, place) =>
    counts[place] ? { id, line: text(`exchange.offer.${id}`, { count: counts[place] }) } : [],
  );
}

export async function offeredInput(id: string): Promise<ImportInput> {
  const kind = FOREIGN.find((known) => known === id);
  const name = t(`exchange.offerName.${kind ?? STARTER_OFFER}`);
  return kind ? { name, documents: await foreignDocuments(kind) } : { name, starter: true };
}

export function addStarterContent(): Promise<void> {
  return warningOfRefusal(async () => {
    const { importAll } = await loadScript(import("./importing"));
    await importAll(await offeredInput(STARTER_OFFER), true);
    notify("info", t("exchange.starterAdded"));
  });
}
