import type { MenuConfig, SettingConfig } from "../../client/settings";
import { button, h, icon, select } from "../dom";
import { attempt, localize, tab } from "../tab";
import { ApplicationV2 } from "../windows/application";
import { clockControl } from "./clock";

function group(label: string, hint: string | undefined, control: HTMLElement): HTMLElement {
  const note = hint && h("p", { class: "hint" }, localize(hint));
  const name = h("label", { for: control.id || undefined }, localize(label));
  return h("div", { class: "form-group" }, name, h("div", { class: "form-fields" }, control), note);
}

function menuGroup(menu: MenuConfig): HTMLElement {
  // Not through `attempt`: a window that fails to open is a fault, not a refusal.
  const click = () => new menu.type().render(true);
  const open = h("button", { type: "button", click }, menu.icon && icon(menu.icon), localize(menu.label));
  return group(menu.name, menu.hint, open);
}

function controlFor({
  namespace,
  key,
  choices,
  type,
}: SettingConfig & { namespace: string; key: string }): HTMLElement {
  const { settings } = tab.client;
  const value = settings.get(namespace, key);
  const save = (next: unknown) => settings.set(namespace, key, next);
  if (choices) {
    const labelled = Object.entries(choices).map(([choice, label]): [string, string] => [choice, localize(label)]);
    return select(labelled, String(value), save);
  }
  const input: HTMLInputElement =
    type === Boolean
      ? h("input", { type: "checkbox", checked: value === true })
      : h("input", { type: type === Number ? "number" : "text", value: String(value) });
  input.onchange = () => attempt(() => save(type === Boolean ? input.checked : input.value));
  return input;
}

class SettingsConfig extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "settings-config",
    window: { title: "Game Settings", icon: "fa-solid fa-gears" },
    position: { width: 600 },
  };

  protected override _renderHTML(): HTMLElement {
    const { settings, user } = tab.client;
    const menus = [...settings.menus.values()].filter(({ restricted }) => user.isGM || !restricted);
    const fields = [...settings.settings]
      .filter(([, { config, scope }]) => config && (user.isGM || scope !== "world"))
      .map(([id, setting]) => group(setting.name ?? "", setting.hint, Object.assign(controlFor(setting), { id })));
    const groups = [...menus.map(menuGroup), ...fields];
    return h("div", { class: "standard-form scrollable" }, ...groups, !groups.length && "This seat has no settings.");
  }

  protected override _replaceHTML(body: HTMLElement, content: HTMLElement): void {
    content.replaceChildren(body);
  }
}

export function settingsPanel(): HTMLElement[] {
  const { system, environment } = tab.client;
  const config = new SettingsConfig();
  const facts = {
    Imitates: `Foundry v${tab.client.generation}`,
    System: `${system.id} ${system.version}`,
    Module: `${environment.module.id} ${environment.module.version}`,
  };
  return [
    h("dl", {}, ...Object.entries(facts).flatMap(([term, value]) => [h("dt", {}, term), h("dd", {}, value)])),
    button("Configure Settings", () => config.render(true), {}, icon("fa-solid fa-gears")),
    clockControl(),
  ];
}
