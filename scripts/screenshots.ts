import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { openTable } from "../test/browser/harness";
import { tour } from "../test/browser/tour";
import { buildModule, ROOT } from "./build";

/** The pictures that the manual shows, and the theme of each. All the others go to the cache, to be looked at. */
const IN_MANUAL = {
  "craft-ashen-age": "dark",
  board: "light",
  chain: "dark",
  gather: "light",
  "workshop-make": "dark",
  "workshop-downtime": "dark",
} as Record<string, string>;
const [MANUAL, ALL] = [join(ROOT, "docs/images"), join(ROOT, ".cache/screenshots")];

await buildModule();
for (const folder of [MANUAL, ALL]) await mkdir(folder, { recursive: true });
for (const theme of ["dark", "light"] as const) {
  const table = await openTable();
  try {
    await tour(
      await table.seat("gm", { theme }),
      await table.seat("player1", { theme }),
      async (name, { page }, subject) => {
        await page.getByText("Working out the odds").first().waitFor({ state: "detached" });
        await subject.screenshot({ path: join(ALL, `${name}-${theme}.png`) });
        if (IN_MANUAL[name] === theme) await subject.screenshot({ path: join(MANUAL, `${name}.png`) });
      },
    );
  } finally {
    await table.close();
  }
}
console.log(`Wrote the manual's pictures to ${MANUAL}, and every window in both themes to ${ALL}.`);
