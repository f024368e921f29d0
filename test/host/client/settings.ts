import { clone, type Data } from "../common/data";
import { PERMISSIONS } from "../common/ownership";
import type { SettingWrite } from "../common/protocol";
import { strict } from "../common/strict";
import type { Client } from "./client";
import { ROLL_MODES } from "./messages";

export interface SettingConfig {
  name?: string;
  hint?: string;
  scope?: "client" | "world" | "user";
  config?: boolean;
  type?: unknown;
  choices?: Record<string, string>;
  default?: unknown;
  onChange?: (value: unknown) => unknown;
}

export interface MenuConfig {
  name: string;
  label: string;
  hint?: string;
  icon?: string;
  restricted?: boolean;
  type: new () => { render(force: boolean): unknown };
}

function cast(value: unknown, { type }: SettingConfig): unknown {
  if (value === null || (type !== String && type !== Number && type !== Boolean)) return value;
  return (type as (value: unknown) => unknown)(value);
}

export class Settings {
  readonly settings = new Map<string, SettingConfig & { namespace: string; key: string }>();
  readonly menus = new Map<string, MenuConfig>();
  readonly #host: Client;
  readonly #world: Data;

  constructor(host: Client, world: Data) {
    this.#host = host;
    this.#world = world;
    const { setting, modes } = ROLL_MODES[host.generation];
    // On v14 the old setting still reads, as null.
    this.register("core", "rollMode", { default: null });
    this.register("core", setting, { type: String, default: modes[0] });
    this.register("core", "permissions", { scope: "world", default: PERMISSIONS });
    this.register("core", "compendiumConfiguration", { scope: "world", default: {} });
    this.register("core", "time", { scope: "world", type: Number, default: 0 });
  }

  register(namespace: string, key: string, config: SettingConfig): void {
    this.settings.set(`${namespace}.${key}`, { scope: "client", ...config, namespace, key });
  }

  registerMenu(namespace: string, key: string, config: MenuConfig): void {
    if (typeof config.type !== "function") throw new Error(`The menu ${namespace}.${key} needs an application class.`);
    this.menus.set(`${namespace}.${key}`, config);
  }

  get(namespace: string, key: string): unknown {
    const { config, slot } = this.#lookUp(namespace, key);
    const local = config.scope === "client" ? this.#host.environment.storage.getItem(slot) : null;
    const stored: unknown = local === null ? this.#world[slot] : JSON.parse(local);
    return cast(stored === undefined ? clone(config.default ?? null) : stored, config);
  }

  async set(namespace: string, key: string, value: unknown): Promise<unknown> {
    const { config, slot } = this.#lookUp(namespace, key);
    if (value === undefined) throw new Error(`The setting ${slot} cannot be set to undefined.`);
    const json = JSON.stringify(value);
    if (config.scope === "client") {
      this.#host.environment.storage.setItem(slot, json);
      config.onChange?.(this.get(namespace, key));
    } else if (!this.#host.ready) throw new Error("You may not set a World-level Setting before the Game is ready.");
    else if (json !== JSON.stringify(this.#world[slot]))
      await this.#host.request({ kind: "setting", key: slot, value });
    return value;
  }

  async advanceTime(seconds: number): Promise<number> {
    return Number(await this.set("core", "time", Number(this.get("core", "time")) + seconds));
  }

  receive({ key, value }: SettingWrite, userId: string): void {
    const { hooks, user } = this.#host;
    const before = this.#world[key];
    this.#world[key] = value;
    const config = this.settings.get(key.replace(`@${user.id}`, ""));
    config?.onChange?.(cast(value, config));
    if (key === "core.time") hooks.callAll("updateWorldTime", value, Number(value) - Number(before ?? 0), {}, userId);
    const setting = strict("a Setting", { key, value });
    if (before === undefined) hooks.callAll("createSetting", setting, {}, userId);
    else hooks.callAll("updateSetting", setting, { value: JSON.stringify(value) }, {}, userId);
  }

  #lookUp(namespace: string, key: string): { config: SettingConfig; slot: string } {
    const id = `${namespace}.${key}`;
    const config = this.settings.get(id);
    if (!config) throw new Error(`"${id}" is not a registered game setting.`);
    return { config, slot: config.scope === "world" ? id : `${id}@${this.#host.user.id}` };
  }
}
