import { cpus } from "node:os";
import { buildModule } from "../scripts/build";
import { cardRows } from "./cards";
import { catalogueRows, firstPageRows } from "./catalogue";
import { chainRows } from "./chain";
import { fightRows } from "./fight";
import { forecastRows } from "./forecast";
import { largeWorkRows } from "./large-work";
import { matchingRows } from "./matching";
import { sizeRows, totalSize } from "./size";
import { storageRows } from "./storage";
import { trafficRows } from "./traffic";

const shown = (value: number): string =>
  value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

// Timed before the build, whose garbage would be collected during the larger run.
const matching = matchingRows();
await buildModule();
const rows = [
  ...(await sizeRows()),
  ...matching,
  ...forecastRows(),
  ...(await chainRows()),
  ...(await trafficRows()),
  ...(await fightRows()),
  ...(await storageRows()),
  ...(await largeWorkRows()),
  ...(await cardRows()),
  ...(await catalogueRows()),
  ...(await firstPageRows()),
];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
console.log("| Measure | Figure | Baseline | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |");
for (const { measure, figure, baseline, ratio, target, met } of rows) {
  console.log(`| ${[measure, shown(figure), shown(baseline), shown(ratio), target, met ? "yes" : "NO"].join(" | ")} |`);
}
console.log(`\nAll JavaScript is ${shown(totalSize())} bytes, gzipped.`);
if (rows.some(({ met }) => !met)) process.exitCode = 1;
