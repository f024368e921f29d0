import { createActions } from "../actions";
import { Client, type Environment, type Notice } from "../client/client";
import { createGlobals, type Globals } from "../client/globals";
import { scriptDice } from "../client/roll";
import { mapValues, messageOf, type Data } from "../common/data";
import { escapeHTML } from "../common/html";
import { merge } from "../common/merge";
import type { ToClient } from "../common/protocol";
import { strict } from "../common/strict";
import { h } from "./dom";
import { watchInventories } from "./panels/context-menu";
import { watchKeys } from "./panels/keybindings";
import { removeNotice, renderShell, showNotice } from "./shell";
import { tab, type Boot, type TestHandles } from "./tab";
import { ApplicationV2, instances } from "./windows/application";
import { DialogV2, FilePicker } from "./windows/dialog";
import { FormDataExtended } from "./windows/form-data";
import { watchWindows } from "./windows/frame";
import { HandlebarsApplicationMixin } from "./windows/handlebars";
import { getDragEventData } from "./windows/sheet-bodies";
import { sheetFor, watchSheets } from "./windows/sheet-classes";

const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "") as Boot;
const moduleUrl = (path: string) => `/modules/${boot.manifest.id}/${path}`;
const notifications: Notice[] = [];

async function read(path: string): Promise<string> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`The file ${path} does not exist.`);
  return response.text();
}

const lang = new URLSearchParams(location.search).get("lang") ?? "en";

/** As in Foundry, what the user's language lacks comes from English. */
async function loadLanguage(): Promise<Data> {
  const files = ["en", lang].flatMap((code) => boot.manifest.languages?.filter((file) => file.lang === code) ?? []);
  const texts = await Promise.all(files.map(({ path }) => read(moduleUrl(path))));
  return texts.reduce<Data>((language, text) => merge(language, JSON.parse(text) as Data), {});
}

function connect(socket: WebSocket, language: Data): Promise<Client> {
  const environment: Environment = {
    transport: {
      get connected() {
        return socket.readyState === WebSocket.OPEN;
      },
      send(request) {
        if (this.connected) socket.send(JSON.stringify(request));
      },
    },
    module: boot.manifest,
    language,
    lang,
    storage: localStorage,
    readTemplate: read,
    notify(notice) {
      notifications.push(notice);
      showNotice(notice);
    },
    removeNotice,
    onError: (error) => reportError(error),
    sheetFor,
  };
  return new Promise((resolve, reject) => {
    let client: Client | undefined;
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const packet = JSON.parse(data) as ToClient;
      if (packet.kind === "welcome") resolve((client = new Client(packet, environment)));
      else client?.receive(packet);
    };
    socket.onclose = () => {
      reject(new Error("The sandbox does not answer."));
      client?.socketEvents.callAll("disconnect");
      client?.notify("warn", "The connection to the sandbox is lost. Reload the page to join again.", true);
    };
  });
}

function saveDataToFile(data: string, type: string, filename: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

function exposeGlobals(globals: Globals): void {
  const namespaces = {
    api: { ApplicationV2, HandlebarsApplicationMixin, DialogV2 },
    apps: { FilePicker: { implementation: FilePicker } },
    ux: { FormDataExtended, TextEditor: { implementation: strict("TextEditor", { getDragEventData }) } },
  };
  const guarded = mapValues<object, object>(namespaces, (members, name) =>
    strict(`foundry.applications.${name}`, members),
  );
  Object.assign(globals.foundry.applications, guarded, { instances });
  Object.assign(globals.foundry.utils, { saveDataToFile });
  Object.assign(globalThis, globals);
  // Loopback counts as secure, but many tables play over plain HTTP, where these are missing.
  Reflect.deleteProperty(Crypto.prototype, "randomUUID");
  for (const key of ["locks", "clipboard"]) Reflect.deleteProperty(Navigator.prototype, key);
}

async function join(): Promise<void> {
  const language = await loadLanguage();
  const socket = new WebSocket(`ws://${location.host}/socket?user=${encodeURIComponent(boot.seat)}`);
  const client = await connect(socket, language);
  Object.assign(tab, { client, globals: createGlobals(client), actions: createActions(client) });
  exposeGlobals(tab.globals);
  client.boot();
  for (const path of boot.manifest.esmodules ?? []) await import(/* @vite-ignore */ moduleUrl(path));
  watchWindows();
  watchSheets();
  watchInventories();
  watchKeys();
  client.start(() => renderShell(boot));
  const standIn: TestHandles = {
    notifications,
    actions: tab.actions,
    scriptDice: (faces) => scriptDice(client.dice, faces),
    disconnect: () => socket.close(),
  };
  Object.assign(globalThis, { standIn });
}

join().catch((error: unknown) => {
  showNotice({ type: "error", message: `The module did not load. ${escapeHTML(messageOf(error))}`, permanent: true });
  reportError(error);
});
