import { MODULE_ID } from "../core/flags";
import { isRecord, type Json, type Values } from "../core/json";
import { stringAt, valueAt } from "../core/paths";
import { text } from "../core/text";
import { EFFECT_ID, effectOn } from "../ledger/effects";
import type { Reader, Store } from "../ledger/store";
import { isRemovable, WORLD } from "../ledger/transaction";
import { postCard, whisperCard } from "./chat";
import { createData, findActor, findDocument } from "./documents";
import { readSetting } from "./world";

/** Foundry merges objects and keeps keys, unless told otherwise in a way that differs between v13 and v14. */
function asUpdate(source: unknown, path: string, value: Json): [string, unknown] {
  const removes = value === null && isRemovable(path);
  // A system looks for a new entry of its data under that entry's bare key.
  const isNew = path.startsWith("system.") && valueAt(source, path) === undefined;
  if (!removes && (isNew || !isRecord(value))) return [path, value];
  if (game.release.generation >= 14) return [path, removes ? _del : _replace(value)];
  return [path.replace(/[^.]+$/, removes ? "-=$&" : "==$&"), value];
}

function changesTo(uuid: string, values: Values): Record<string, unknown> {
  const source = findDocument(uuid)?._source;
  const changes = Object.entries(structuredClone(values))
    .filter(([path, value]) => value !== null || valueAt(source, path) !== undefined)
    .map(([path, value]) => asUpdate(source, path, value));
  return Object.fromEntries(changes);
}

async function update(uuid: string, values: Values, quiet = false): Promise<void> {
  await findDocument(uuid)?.update(changesTo(uuid, values), quiet ? { render: false } : {});
}

async function setEffect(uuid: string, effect: Values | null, id = EFFECT_ID): Promise<void> {
  const item = findDocument(uuid) as FoundryItem | undefined;
  if (!item) return;
  const exists = effectOn(item._source, id) !== null;
  const data = [{ ...structuredClone(effect), name: String(effect?.name), _id: id }];
  if (effect && exists) await item.updateEmbeddedDocuments("ActiveEffect", data);
  else if (effect) await item.createEmbeddedDocuments("ActiveEffect", data, { keepId: true });
  else if (exists) await item.deleteEmbeddedDocuments("ActiveEffect", [id]);
}

export const reader: Reader = { read: (uuid) => findDocument(uuid)?._source, setting: readSetting };

export const store: Store = {
  ...reader,
  update,
  setEffect,
  async create(actor, items) {
    const data = structuredClone(items).map(createData);
    // Hooks can tell by the option that the module made it, and not the user whose client this is.
    const options = { keepId: true, [MODULE_ID]: true };
    if (actor) await findActor(actor)?.createEmbeddedDocuments("Item", data, options);
    else await Item.implementation.createDocuments(data, options);
  },
  async delete(uuid) {
    await findDocument(uuid)?.delete();
  },
  async setSetting(name, value) {
    await game.settings.set(MODULE_ID, name, value);
  },
  async advanceClock(seconds) {
    await game.time.advance(seconds);
  },
  async announce(id, body) {
    if (!game.messages.has(id)) await postCard(body, id);
  },
  alert(home, lines, title = text("ledger.alert")) {
    const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
    return whisperCard({ actor: home === WORLD ? null : home, title, lines, question: true }, gms);
  },
  emit(event) {
    Hooks.callAll(`${MODULE_ID}.${stringAt(event, "name")}`, valueAt(event, "data"));
  },
};
