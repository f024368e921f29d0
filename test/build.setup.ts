import { findBrowser } from "../scripts/browser";
import { buildModule } from "../scripts/build";

/** Tests run what users get, so it is built first. A missing browser is installed here, once. */
export default async function setup(): Promise<void> {
  await buildModule();
  findBrowser();
}
