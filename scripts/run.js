// Node 20 cannot run TypeScript, so scripts go through Vite: node scripts/run.js FILE [ARGUMENTS]
import { resolve } from "node:path";
import { createServer } from "vite";

const [file] = process.argv.splice(2, 1);
const vite = await createServer({
  configFile: false,
  logLevel: "error",
  appType: "custom",
  server: { middlewareMode: true, hmr: false, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
try {
  await vite.environments.ssr.runner.import(resolve(file));
} finally {
  await vite.close();
}
