import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, it, onTestFinished } from "vitest";
import manifest from "../../module.json";
import { dependencies, version } from "../../package.json";
import { ROOT } from "../../scripts/build";
import { buildLibrary } from "../../scripts/library";
import { writeZip } from "../../scripts/zip";
import { d6 } from "../rig/steps";
import { begin, carried, craftDialog, press } from "./clicks";
import { tableFor } from "./table";

function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "make-and-mend-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function unpacked(): Promise<string> {
  const folder = scratch();
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await writeZip(join(folder, "release.zip")))))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

it("crafts an item from the zip, unpacked outside the checkout", async () => {
  const { server, seat } = await tableFor({ moduleDir: await unpacked() });
  const player = await seat("player1");
  await begin(await craftDialog(player, "Ferry Sword"));
  await player.scriptDice(...d6(3, 3, 3));
  await press(player, "Work once");
  expect([carried(server, "Wren Tallow", "Ferry"), manifest.version]).toEqual([[["Ferry Sword", 1]], version]);

  const journal = server.dump().packs.find(({ id }) => id === "make-and-mend.rules")!.documents[0];
  expect(JSON.stringify(journal.pages)).toMatch(/Ashen Age.*<h2>/);
});

it("ships the licence of each library in the bundle", async () => {
  const notices = readFileSync(join(await unpacked(), "scripts/LICENSES.md"), "utf8");
  expect(Object.keys(dependencies).filter((name) => !notices.includes(`## ${name} `))).toEqual([]);
});

it("serves a release from the command line, and says where", async () => {
  const sandbox = spawn(
    process.execPath,
    ["scripts/run.js", "scripts/sandbox.ts", "--port", "0", "--module", await unpacked()],
    { cwd: ROOT },
  );
  onTestFinished(() => void sandbox.kill());
  let printed = "";
  sandbox.stdout.on("data", (chunk) => (printed += chunk));
  await expect.poll(() => printed).toMatch(/http:\/\/127\.0\.0\.1:\d+/);
  const served = await fetch(`${/http:\S+\d/.exec(printed)![0]}/modules/make-and-mend/module.json`);
  expect(await served.json()).toMatchObject({ id: "make-and-mend" });
});

it("publishes the rules and the types for another project to import", async () => {
  await buildLibrary();
  const folder = scratch();
  const installed = join(folder, "node_modules");
  for (const [from, to] of [
    ["lib", "make-and-mend/lib"],
    ["package.json", "make-and-mend/package.json"],
    ["node_modules/valibot", "valibot"],
  ]) {
    cpSync(join(ROOT, from), join(installed, to), { recursive: true });
  }
  const script = `import { quote } from "make-and-mend/rules";\nconst quoted = quote({ ruleset: "ashen-age", price: 300 });\nconsole.log(quoted.ok && quoted.materials);\n`;
  const types = `import type { Api } from "make-and-mend/types";\n// @ts-expect-error A status is not a number.\nexport const status: number = ({} as Api).projects("")[0].status;\n`;
  writeFileSync(join(folder, "use.mjs"), script);
  writeFileSync(join(folder, "use.mts"), script + types);
  const node = (...args: string[]) =>
    execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8", env: { NO_COLOR: "1" } });
  expect(node("use.mjs").trim()).toBe("150");
  expect(
    node(
      createRequire(import.meta.url).resolve("typescript/bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "use.mts",
    ),
  ).toBe("");
});
