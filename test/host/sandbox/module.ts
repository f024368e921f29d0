import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extractPack } from "@foundryvtt/foundryvtt-cli";
import type { Manifest } from "../browser/tab";
import { messageOf, textAt, type Source } from "../common/data";
import type { PackInfo, SystemId, World } from "../common/protocol";

const PACK_TYPES = ["Item", "Macro", "JournalEntry"];

export async function readManifest(moduleDir: string): Promise<Manifest> {
  const path = join(moduleDir, "module.json");
  try {
    const manifest = JSON.parse(await readFile(path, "utf8")) as Manifest;
    if (!/^[\w-]+$/.test(textAt(manifest, "id"))) throw new Error("it has no id");
    return manifest;
  } catch (cause) {
    throw new Error(`${path} is not a module's manifest: ${messageOf(cause)}`, { cause });
  }
}

/** Opening a LevelDB locks and rewrites it, so this reads a copy. */
async function readPack(path: string): Promise<Source[]> {
  const scratch = await mkdtemp(join(tmpdir(), "stand-in-pack-"));
  const documents: Source[] = [];
  try {
    await cp(path, join(scratch, "pack"), { recursive: true });
    await extractPack(join(scratch, "pack"), join(scratch, "unused"), {
      transformEntry({ _key, ...source }) {
        if (!String(_key).startsWith("!folders!")) documents.push(source as Source);
        return false;
      },
    });
    return documents;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Each test starts a sandbox of its own, on the same build. */
const read = new Map<string, Source[]>();

export async function readPacks(moduleDir: string, manifest: Manifest, system: SystemId): Promise<World["packs"]> {
  const packs: World["packs"] = [];
  for (const { name, label, type, path = `packs/${name}`, ...pack } of manifest.packs ?? []) {
    if (!PACK_TYPES.includes(type) || (pack.system ?? system) !== system) continue;
    const folder = join(moduleDir, path);
    const documents = read.get(folder) ?? (await readPack(folder));
    read.set(folder, documents);
    packs.push({ id: `${manifest.id}.${name}`, title: label, type: type as PackInfo["type"], documents });
  }
  return packs;
}
