import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { messageOf } from "../test/host/common/data";
import { startSandbox } from "../test/host/sandbox";
import { fromCaller, oneOf, packEntry, systemFrom } from "./flags";

const USAGE = `Usage: npm start -- [options]

  --port N          The port to listen on (default 30001; 0 picks a free one)
  --system NAME     dnd5e (default), pf2e, sf2e, worldbuilding, or the id of a system that has a preset
  --system-version N  The version of dnd5e to imitate: 5 (default), or 6, which runs on Foundry 14
  --generation N    The Foundry version to imitate: 13 (default) or 14
  --import FILE     Add a JSON file of Foundry items, actors or roll tables; may be repeated
  --pack ID=FILE    Load a JSON file as the compendium ID, such as dnd5e.equipment24; may be repeated
  --module DIR      Serve an unpacked release in place of a fresh build
  --empty           Start with none of the module's settings or flags
  --no-open         Do not open a browser`;

const FLAGS = {
  port: { type: "string", default: "30001" },
  system: { type: "string", default: "dnd5e" },
  "system-version": { type: "string", default: "5" },
  generation: { type: "string", default: "13" },
  import: { type: "string", multiple: true },
  pack: { type: "string", multiple: true },
  module: { type: "string" },
  empty: { type: "boolean" },
  "no-open": { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

function readFlags() {
  try {
    const { values } = parseArgs({ options: FLAGS });
    if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
      throw new Error(`--port must be a whole number up to 65535, not "${values.port}".`);
    }
    const system = systemFrom(values.system, values["system-version"]);
    return {
      ...values,
      port: Number(values.port),
      system,
      generation: oneOf("generation", values.generation, [13, 14]),
      imports: values.import?.map(fromCaller),
      packs: Object.fromEntries(values.pack?.map(packEntry) ?? []),
      module: values.module === undefined ? undefined : fromCaller(values.module),
    };
  } catch (cause) {
    throw new Error(`${messageOf(cause)}\n\n${USAGE}`, { cause });
  }
}

async function freshBuild(): Promise<string> {
  const { buildModule } = await import("./build");
  await buildModule();
  return fileURLToPath(new URL("../dist", import.meta.url));
}

async function main(): Promise<void> {
  const flags = readFlags();
  if (flags.help) return console.log(USAGE);
  const { url, server } = await startSandbox({ ...flags, moduleDir: flags.module ?? (await freshBuild()) });
  console.log(`The sandbox is ready at ${url}`);
  console.log(`Seats: ${server.seats.map((seat) => `?user=${seat}`).join(", ")}. Press Ctrl+C to stop.`);
  if (!process.stdout.isTTY || flags["no-open"]) return;
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => console.log("Open that address in a browser."))
    .unref();
}

await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
