// Loaded only for someone who imports, since it brings the CSV library.

import { refuse, Refused } from "../../core/refusal";
import { text } from "../../core/text";
import { catalogueItems } from "../../foundry/catalogue";
import { dice } from "../../foundry/dice";
import { send } from "../../foundry/orders";
import { packOf } from "../../foundry/packs";
import { say } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { ImportResult } from "../../model/ports/api-info";
import type { ItemData } from "../../model/ports/world";
import { importInput } from "../../queries/blueprints/exchange";
import {
  importPreview,
  mustNotBeHuge,
  workbookInput,
  type ImportChoices,
  type ImportInput,
  type Preview,
} from "../../queries/blueprints/files";
import { knownActors } from "../kit/actors";

function textOf(file: Blob): Promise<string | undefined> {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(String(reader.result)),
      onerror: () => resolve(undefined),
    });
    reader.readAsText(file);
  });
}

/** A huge file is refused before it is read. */
export async function readFile(file: Blob & { name?: string }): Promise<ImportInput> {
  const { name = "", size, type } = file;
  mustNotBeHuge(size);
  if (/\.xlsx$/i.test(name) || type.endsWith("spreadsheetml.sheet"))
    return workbookInput(name, await file.arrayBuffer());
  return { name, text: (await textOf(file)) ?? refuse("exchange.unreadable") };
}

export function previewInput(input: ImportInput, choices: ImportChoices): Promise<Preview> {
  const env = liveEnv();
  const itemsInPacksOf = (uuids: string[]): Promise<ItemData[]> =>
    catalogueItems(env, [...new Set(uuids.flatMap((uuid) => packOf(uuid)?.collection ?? []))]);
  return importPreview(env, input, choices, { itemsInPacksOf, actors: knownActors(), newId: dice.newId });
}

/** Imports all that can be, with no preview. */
export async function importAll(input: ImportInput, creates: boolean): Promise<ImportResult> {
  const preview = await previewInput(input, { creates, answers: {} });
  const { rows, items, changes, bad, problems } = preview;
  if (problems.length) throw new Refused(problems);
  const warnings = changes.flatMap(
    ({ name, entry }) => entry?.warnings.map((why) => text("card.named", { what: name, name: why })) ?? [],
  );
  const notes = [...preview.notes, ...warnings];
  const order = importInput(preview, []);
  if (changes.length + items.length) await send("importBlueprints", null, order);
  return {
    imported: rows.length,
    ...(changes.length > rows.length && { places: changes.length - rows.length }),
    ...(preview.hasHarvestRules && { harvestRules: order.harvestRules?.length }),
    bad: bad.map(({ line, name, problems: why }) => ({ line, name, message: say({ sentences: why }) })),
    ...(notes.length > 0 && { notes: notes.map(say) }),
  };
}

export async function importGiven(given: unknown, creates: boolean): Promise<ImportResult> {
  if (!me().isGM) refuse("workshop.gmOnly");
  if (typeof given === "string") return importAll({ name: "", text: given }, creates);
  if (typeof (given as Blob | undefined)?.arrayBuffer !== "function") refuse("exchange.notText");
  return importAll(await readFile(given as Blob), creates);
}
