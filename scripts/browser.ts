import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

/** The headless shell is twice as quick as a whole browser. */
const SHELL = "chromium-headless-shell";
const COMMANDS = [
  SHELL,
  "chromium",
  "google-chrome",
  "google-chrome-stable",
  "chromium-browser",
  "chrome",
  "chrome.exe",
];
const MAC_APPS = ["Google Chrome", "Chromium"];
const WINDOWS_APPS = ["Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe"];

const isFile = (path: string) => {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
};

const within = (folders: (string | undefined)[], names: string[]) =>
  names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));

const onPath = (names: string[]) => within(process.env.PATH?.split(delimiter) ?? [], names);

/** Ubuntu's chromium-browser can be a stub that only says to install a snap. */
const runs = (path: string) => process.platform !== "linux" || spawnSync(path, ["--version"]).status === 0;

function installed(): string | undefined {
  const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": PROGRAMFILES_X86 } = process.env;
  const bundles = MAC_APPS.map((name) => `${name}.app/Contents/MacOS/${name}`);
  return [
    ...onPath(COMMANDS),
    ...within(["/Applications", join(homedir(), "Applications")], bundles),
    ...within([PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA], WINDOWS_APPS),
    chromium.executablePath(),
  ].find((path) => isFile(path) && runs(path));
}

function run([command = "", ...args]: string[]): boolean {
  console.error(`Installing a browser: ${command} ${args.join(" ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: ["ignore", "inherit", "inherit"], env }).status === 0;
}

function installWithApt(): string | undefined {
  if (!onPath(["apt-get"]).some(isFile)) return undefined;
  // With -n, sudo fails instead of asking for a password.
  const apt = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "-n", "apt-get"];
  run([...apt, "update"]);
  return [SHELL, "chromium"].some((name) => run([...apt, "install", "-y", name])) ? installed() : undefined;
}

function installWithPlaywright(): string | undefined {
  const folder = dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  return run([process.execPath, join(folder, "cli.js"), "install", "chromium"]) ? installed() : undefined;
}

/** The path of a Chrome or Chromium. If the machine has none, this installs one. */
export function findBrowser(): string {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH && !isFile(CHROME_PATH)) throw new Error(`CHROME_PATH names ${CHROME_PATH}, which is not a file.`);
  const path = CHROME_PATH || (installed() ?? installWithApt() ?? installWithPlaywright());
  if (path) return path;
  throw new Error(
    "The browser tests need Chrome or Chromium, and none could be installed. Install one, or set CHROME_PATH.",
  );
}
