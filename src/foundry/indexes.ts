import * as v from "valibot";
import { MODULE_ID } from "../core/flags";
import { Id } from "../core/schemas";
import { isItemPack, refreshIndex } from "./packs";

const SOCKET = `module.${MODULE_ID}`;

const Notice = v.object({ pack: v.string(), written: v.array(Id) });

/** On v14 a client that holds only a compendium's index hears nothing of writes to it, so the writer tells it. */
export function keepIndexesFresh(): void {
  if (game.release.generation < 14) return;
  Hooks.on("updateCompendium", (pack, documents, _options, userId) => {
    const written = documents
      .filter(({ documentName, parent }) => documentName === "Item" && !parent)
      .map(({ id }) => id);
    if (userId === game.user.id && written.length) game.socket.emit(SOCKET, { pack: pack.collection, written });
  });
  // A notice only says where to look: what is there comes from the server.
  game.socket.on(SOCKET, (message) => {
    if (!v.is(Notice, message)) return;
    const pack = game.packs.get(message.pack);
    if (isItemPack(pack)) refreshIndex(pack, message.written).catch(console.warn);
  });
}
