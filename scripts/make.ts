import { buildModule } from "./build";
import { buildLibrary } from "./library";
import { writeZip } from "./zip";

const zips = process.argv.includes("--zip");

await buildModule();
if (zips) console.log(`Wrote ${await writeZip()}`);
else await buildLibrary();
