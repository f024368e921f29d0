import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { mustNotBeHuge, readImportFile, type ImportFile } from "../../domain/exchange/files";
import { placesIn, previewPlaces } from "../../domain/exchange/places-file";
import { previewOf, type Preview } from "../../domain/exchange/preview";
import { citedBy } from "../../domain/exchange/rows";
import { nameCheck } from "../../domain/exchange/unknown-names";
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
async function itemsFor(env: Env, { rows }: ImportFile): Promise<ItemData[]> {
  const cited = new Set(rows.flatMap(citedBy));
  const packs = new Set([...cited].flatMap((uuid) => packOf(uuid)?.collection ?? []));
  const others = await catalogueItems(env, [...packs]);
  return [...(await env.world.catalogue()), ...others.filter(({ uuid }) => cited.has(uuid))];
}

export async function readFile(file: File): Promise<ImportFile> {
  mustNotBeHuge(file.size);
  const content = await new Promise<string | undefined>((resolve) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(String(reader.result)),
      onerror: () => resolve(undefined),
    });
    reader.readAsText(file);
  });
  return readImportFile(file.name, content ?? refuse("exchange.unreadable"), localeOf(liveEnv()));
}

export async function previewFile(parsedFile: ImportFile, creates: boolean): Promise<Preview> {
  const env = liveEnv();
  const items = await itemsFor(env, parsedFile);
  const preview = previewOf(env, items, parsedFile.rows, creates);
  if (parsedFile.placesFile) {
    const check = nameCheck(
      env,
      items,
      preview.rows.flatMap(({ blueprint }) => blueprint.tags),
    );
    previewPlaces(env, preview, parsedFile.placesFile, knownActors(), check, dice.newId);
  }
  return { ...preview, notes: [...parsedFile.notes, ...preview.notes] };
}

export async function importText(content: string, creates: boolean): Promise<ImportResult> {
  if (!me().isGM) refuse("workshop.gmOnly");
  if (typeof content !== "string") refuse("exchange.notText");
  const { rows, changes, bad, ...preview } = await previewFile(
    readImportFile("", content, localeOf(liveEnv())),
    creates,
  );
  const warnings = changes.flatMap(
    ({ name, entry }) => entry?.warnings.map((why) => text("card.named", { what: name, name: why })) ?? [],
  );
  const notes = [...preview.notes, ...warnings];
  if (changes.length) await send("importBlueprints", null, { rows, ...placesIn(changes) });
  return {
    imported: rows.length,
    ...(changes.length > rows.length && { places: changes.length - rows.length }),
    bad: bad.map(({ line, name, problems }) => ({ line, name, message: say({ sentences: problems }) })),
    ...(notes.length > 0 && { notes: notes.map(say) }),
  };
}
