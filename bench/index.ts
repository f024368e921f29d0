import { cpus } from "node:os";
import { buildModule } from "../scripts/build";
import { forecastRows } from "./forecast";
import { matchingRows } from "./matching";
import { sizeRows } from "./size";
import { storageRows } from "./storage";

const shown = (value: number): string =>
  value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

await buildModule();
const rows = [...(await sizeRows()), ...matchingRows(), ...forecastRows(), ...(await storageRows())];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
console.log("| Measure | Figure | Baseline | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |");
for (const { measure, figure, baseline, ratio, target, met } of rows) {
  console.log(`| ${[measure, shown(figure), shown(baseline), shown(ratio), target, met ? "yes" : "NO"].join(" | ")} |`);
}
if (rows.some(({ met }) => !met)) process.exitCode = 1;
