import { refuse } from "../../core/refusal";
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
import { importPreview, parseFile, parseText, type ImportFile, type Preview } from "../../queries/blueprints/files";
import { knownActors } from "../kit/actors";

// Loaded only for someone who imports, since it brings the CSV library.

export function readFile(file: File): Promise<ImportFile> {
  const read = (): Promise<string | undefined> =>
    new Promise((resolve) => {
      const reader = Object.assign(new FileReader(), {
        onload: () => resolve(String(reader.result)),
        onerror: () => resolve(undefined),
      });
      reader.readAsText(file);
    });
  return parseFile(liveEnv(), file, read);
}

export function previewFile(parsedFile: ImportFile, creates: boolean): Promise<Preview> {
  const env = liveEnv();
  const itemsInPacksOf = (uuids: string[]): Promise<ItemData[]> =>
    catalogueItems(env, [...new Set(uuids.flatMap((uuid) => packOf(uuid)?.collection ?? []))]);
  return importPreview(env, parsedFile, creates, { itemsInPacksOf, actors: knownActors(), newId: dice.newId });
}

export async function importText(content: string, creates: boolean): Promise<ImportResult> {
  if (!me().isGM) refuse("workshop.gmOnly");
  if (typeof content !== "string") refuse("exchange.notText");
  const preview = await previewFile(parseText(liveEnv(), content), creates);
  const { rows, changes, bad } = preview;
  const warnings = changes.flatMap(
    ({ name, entry }) => entry?.warnings.map((why) => text("card.named", { what: name, name: why })) ?? [],
  );
  const notes = [...preview.notes, ...warnings];
  if (changes.length) await send("importBlueprints", null, importInput(preview, []));
  return {
    imported: rows.length,
    ...(changes.length > rows.length && { places: changes.length - rows.length }),
    bad: bad.map(({ line, name, problems }) => ({ line, name, message: say({ sentences: problems }) })),
    ...(notes.length > 0 && { notes: notes.map(say) }),
  };
}
