// Crafts, damages, repairs and salvages every item of some compendiums, in a player's seat on the stand-in host.
import { parseArgs } from "node:util";
import { groupedBy } from "../src/core/groups";
import { demoWorld } from "../test/host";
import { clone, messageOf } from "../test/host/common/data";
import { importFile, loadPack } from "../test/host/sandbox/world";
import { sweep, type SweepResult } from "../test/rig/sweep";
import { fromCaller, packEntry, systemFrom } from "./flags";

const USAGE = `Usage: npm run sweep -- --pack ID=FILE [options]
  --pack ID=FILE      A JSON file to load as the compendium ID; may be repeated
  --import FILE       A JSON file of items or actors to add to the world; may be repeated
  --system NAME       As for npm start
  --system-version N  As for npm start
  --ruleset ID        The ruleset to craft under (default: the system's own, else ashen-age)
  --only TEXT         Only the items whose names hold this
  --verbose           List every item that was refused`;

const FLAGS = {
  pack: { type: "string", multiple: true },
  import: { type: "string", multiple: true },
  system: { type: "string", default: "dnd5e" },
  "system-version": { type: "string", default: "5" },
  ruleset: { type: "string" },
  only: { type: "string", default: "" },
  verbose: { type: "boolean" },
} as const;

const EXAMPLES = 3;

function report(results: SweepResult[], isVerbose: boolean): void {
  for (const [heading, found] of groupedBy(results, ({ outcome, stage, kind }) =>
    `${outcome} ${stage} ${kind}`.trim(),
  )) {
    const listed = found[0]?.outcome === "finished" ? [] : found.slice(0, isVerbose ? undefined : EXAMPLES);
    console.log(`${String(found.length).padStart(6)}  ${heading}`);
    for (const { name, words } of listed) console.log(`          ${name}: ${words}`);
  }
}

async function main(): Promise<void> {
  const { values } = parseArgs({ options: FLAGS });
  if (!values.pack) throw new Error(USAGE);
  const system = systemFrom(values.system, values["system-version"]);
  const packs = values.pack.map(packEntry);
  const world = clone(demoWorld(system));
  for (const [id, path] of packs) await loadPack(world, system, id, path);
  for (const path of values.import ?? []) await importFile(world, system, fromCaller(path));

  const results = await sweep(
    { system, world },
    { packs: packs.map(([id]) => id), ruleset: values.ruleset, only: values.only },
  );
  report(results, values.verbose === true);
  if (results.some(({ outcome }) => outcome === "fault")) process.exitCode = 1;
}

await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
