import { clone, expand, getProperty, mapValues, randomID, setProperty, type Data } from "../common/data";
import { cleanHTML, escapeHTML } from "../common/html";
import { OPERATORS } from "../common/merge";
import { LEVELS, ROLES } from "../common/ownership";
import type { DocumentName } from "../common/protocol";
import { complete } from "../common/schema";
import { strict } from "../common/strict";
import type { HostActor } from "./actors";
import type { Client, Notice } from "./client";
import { Collection } from "./collection";
import type { HostDocument } from "./document";
import type { HostEffect } from "./effects";
import { createI18n, type I18n } from "./i18n";
import { HostItem } from "./items";
import { applyMode, getSpeaker, type HostMessage, type SpeakerOptions } from "./messages";
import { TOKEN_DISPLAY_MODES, type HostScene } from "./scenes";
import type { HostTable } from "./tables";
import { createTemplates } from "./templates";
import { fromUuid, fromUuidSync } from "./uuids";

const CALENDAR_DAYS = { hoursPerDay: 24, minutesPerHour: 60, secondsPerMinute: 60 };
const VERSIONS = { 13: "13.351", 14: "14.360" };

/** The class is `base`, with the static members of a document class. */
function documentClass<T extends HostDocument, Base extends object>(host: Client, name: DocumentName, base: Base) {
  const place = (options: Data) => ({
    documentName: name,
    parent: (options.parent ?? null) as HostDocument | null,
    pack: (options.pack ?? null) as string | null,
  });
  const createDocuments = (data: Data[], options: Data = {}) =>
    host.writer.create(place(options), data, options) as Promise<T[]>;
  const statics = {
    createDocuments,
    create: async (data: Data, options?: Data) => (await createDocuments([data], options))[0],
    updateDocuments: (updates: Data[], options: Data = {}) => host.writer.update(place(options), updates, options),
    deleteDocuments: (ids: string[], options: Data = {}) => host.writer.delete(place(options), ids, options),
  };
  const implementation = Object.assign(base, statics);
  return strict(name, Object.assign(implementation, { implementation }));
}

function createSocket(host: Client) {
  const { transport, module } = host.environment;
  return strict("game.socket", {
    get connected() {
      return transport.connected;
    },
    emit(event: string, message: unknown): void {
      if (event !== `module.${module.id}` || !module.socket) throw new Error(`No manifest opens the socket ${event}.`);
      void host.request({ kind: "relay", event, message });
    },
    on: (event: string, listener: (...args: never[]) => unknown) => void host.socketEvents.on(event, listener),
    off: (event: string, listener: (...args: never[]) => unknown) => host.socketEvents.off(event, listener),
  });
}

function createGame(host: Client, i18n: I18n) {
  const { system, generation, user, users, actors, items, messages, scenes, combats, tables, packs, settings } = host;
  const module: { id: string; version: string; active: boolean; api?: unknown } = {
    ...host.environment.module,
    active: true,
  };
  return strict("game", {
    ...{ users, actors, items, messages, scenes, combats, tables, packs, settings, i18n },
    get user() {
      if (host.booting) throw new Error("There is no game.user before the setup hook.");
      return user;
    },
    get ready() {
      return host.ready;
    },
    get combat() {
      return combats.find((combat) => combat.active) ?? null;
    },
    userId: user.id,
    version: VERSIONS[generation],
    release: strict("game.release", { generation }),
    system: strict("game.system", { id: system.id, title: system.title, version: system.version }),
    documentTypes: mapValues(system.schemas, (types) => ["base", ...Object.keys(types)]),
    modules: new Collection([[module.id, module]]),
    socket: createSocket(host),
    time: strict("game.time", {
      get worldTime() {
        return Number(settings.get("core", "time"));
      },
      calendar: strict("game.time.calendar", {
        days: { ...CALENDAR_DAYS },
        componentsToTime: ({ day = 0 }) =>
          day * Object.values(CALENDAR_DAYS).reduce((product, count) => product * count),
      }),
      advance: (seconds: number) => settings.advanceTime(seconds),
    }),
  });
}

function createNotifications(host: Client, i18n: I18n) {
  const remove = (notice: Notice): void => {
    notice.removed = true;
    host.environment.removeNotice?.(notice);
  };
  const notifier =
    (type: Notice["type"]) =>
    (message: string, options: { permanent?: boolean; localize?: boolean; progress?: boolean } = {}) => {
      const words = options.localize ? i18n.localize(message) : String(message);
      const notice = host.notify(type, words, options.permanent ?? options.progress);
      // One with a progress bar stays until the bar is full.
      const update = ({ pct }: { pct: number }): void => {
        notice.pct = pct;
        if (pct >= 1) remove(notice);
      };
      return options.progress ? Object.assign(notice, { update }) : notice;
    };
  return strict("ui.notifications", {
    info: notifier("info"),
    warn: notifier("warn"),
    error: notifier("error"),
    remove,
  });
}

/** `new Item.implementation(data)`: checked and prepared, and saved nowhere. It has no id unless it is given one. */
function itemConstructor(host: Client) {
  function Item(given: Data, { parent = null }: { parent?: HostActor | null } = {}): HostItem {
    const source = complete("Item", expand(given), host.system.schemas, host.generation);
    return new HostItem(host, "Item", Object.assign(source, { _id: given._id ?? null }), parent);
  }
  return Item as unknown as new (...given: Parameters<typeof Item>) => HostItem;
}

/** The globals that a module sees. A browser tab adds its windows to `foundry.applications`. */
export function createGlobals(host: Client) {
  const { environment, generation, system } = host;
  const i18n = createI18n(environment.lang ?? "en", system.language ?? {}, environment.language);
  const templates = createTemplates((path) => environment.readTemplate(path), i18n, generation);
  const utils = { randomID, escapeHTML, cleanHTML, getProperty, setProperty, deepClone: clone, expandObject: expand };
  const chat = {
    getSpeaker: (options?: SpeakerOptions) => getSpeaker(host, options),
    [generation >= 14 ? "applyMode" : "applyRollMode"]: (data: Data, mode: string) => applyMode(host, data, mode),
  };
  const CONFIG: Data & { Dice: Client["dice"] } = { Dice: host.dice, ...clone(system.config) };
  system.install?.(host);
  return {
    game: createGame(host, i18n),
    Hooks: host.hooks,
    CONFIG,
    CONST: strict("CONST", { DOCUMENT_OWNERSHIP_LEVELS: LEVELS, USER_ROLES: ROLES, TOKEN_DISPLAY_MODES }),
    Actor: documentClass<HostActor, object>(host, "Actor", {}),
    Item: documentClass<HostItem, ReturnType<typeof itemConstructor>>(host, "Item", itemConstructor(host)),
    Scene: documentClass<HostScene, object>(host, "Scene", {}),
    RollTable: documentClass<HostTable, object>(host, "RollTable", {}),
    ActiveEffect: documentClass<HostEffect, object>(host, "ActiveEffect", {}),
    ChatMessage: documentClass<HostMessage, Pick<typeof chat, "getSpeaker">>(host, "ChatMessage", chat),
    Roll: host.Roll,
    fromUuid: (uuid: string | null | undefined) => fromUuid(host, uuid ?? ""),
    fromUuidSync: (uuid: string | null | undefined, { strict = true } = {}) => fromUuidSync(host, uuid ?? "", strict),
    foundry: strict("foundry", {
      utils: strict("foundry.utils", utils),
      applications: strict("foundry.applications", {
        handlebars: strict("foundry.applications.handlebars", templates),
      }),
    }),
    ui: strict("ui", { notifications: createNotifications(host, i18n) }),
    canvas: host.canvas,
    ...((generation >= 14 ? OPERATORS : {}) as Partial<typeof OPERATORS>),
  };
}

export type Globals = ReturnType<typeof createGlobals>;
