import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { nameCheck } from "../../domain/exchange/unknown-names";
import { atlasIn, previewAtlas } from "../../domain/exchange/atlas";
import { mustNotBeHuge, readSheet, type Sheet } from "../../domain/exchange/files";
import { previewOf, type Preview } from "../../domain/exchange/preview";
import { citedBy } from "../../domain/exchange/rows";
import { localeOf } from "../../domain/typing/fields";
import { catalogueItems } from "../../foundry/catalogue";
import { dice } from "../../foundry/dice";
import { send } from "../../foundry/orders";
import { packOf } from "../../foundry/packs";
import { say } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { ImportResult } from "../../model/ports/import-result";
import type { ItemData } from "../../model/ports/world";
import { knownActors } from "../kit/actors";

// Loaded only for someone who imports, since it brings the CSV library.

/** The items of the catalogue, and those that the file cites by UUID from any other compendium. */
async function itemsFor(env: Env, { rows }: Sheet): Promise<ItemData[]> {
  const cited = new Set(rows.flatMap(citedBy));
  const packs = new Set([...cited].flatMap((uuid) => packOf(uuid)?.collection ?? []));
  const others = await catalogueItems(env, [...packs]);
  return [...(await env.world.catalogue()), ...others.filter(({ uuid }) => cited.has(uuid))];
}

export async function readFile(file: File): Promise<Sheet> {
  mustNotBeHuge(file.size);
  const content = await new Promise<string | undefined>((resolve) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(String(reader.result)),
      onerror: () => resolve(undefined),
    });
    reader.readAsText(file);
  });
  return readSheet(file.name, content ?? refuse("exchange.unreadable"), localeOf(liveEnv()));
}

export async function previewSheet(sheet: Sheet, creates: boolean): Promise<Preview> {
  const env = liveEnv();
  const items = await itemsFor(env, sheet);
  const preview = previewOf(env, items, sheet.rows, creates);
  if (sheet.atlas) {
    const check = nameCheck(
      env,
      items,
      preview.rows.flatMap(({ blueprint }) => blueprint.tags),
    );
    previewAtlas(env, preview, sheet.atlas, knownActors(), check, dice.newId);
  }
  return { ...preview, notes: [...sheet.notes, ...preview.notes] };
}

export async function importText(content: string, creates: boolean): Promise<ImportResult> {
  if (!me().isGM) refuse("workshop.gmOnly");
  if (typeof content !== "string") refuse("exchange.notText");
  const { rows, changes, bad, ...preview } = await previewSheet(readSheet("", content, localeOf(liveEnv())), creates);
  const warnings = changes.flatMap(
    ({ name, entry }) => entry?.warnings.map((why) => text("card.named", { what: name, name: why })) ?? [],
  );
  const notes = [...preview.notes, ...warnings];
  if (changes.length) await send("importBlueprints", null, { rows, ...atlasIn(changes) });
  return {
    imported: rows.length,
    ...(changes.length > rows.length && { places: changes.length - rows.length }),
    bad: bad.map(({ line, name, problems }) => ({ line, name, message: say({ sentences: problems }) })),
    ...(notes.length > 0 && { notes: notes.map(say) }),
  };
}
