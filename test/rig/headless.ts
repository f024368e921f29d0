import type { Data } from "../host";
import { optionsFor, prepareTabs } from "../host/browser/windows/options";
import type { Player } from ".";

// Foundry's window classes without a page: they keep the markup, and press its buttons by their labels.

interface Options {
  window: { title: string };
  actions: Record<string, (event: unknown, target: unknown) => unknown>;
  content?: string;
}

interface Drawing {
  html: string;
}

function unescaped(html: string): string {
  const named: Record<string, string> = { quot: '"', lt: "<", gt: ">", amp: "&" };
  return html.replace(/&(?:#x(\w+)|(\w+));/g, (whole, hex?: string, name?: string) =>
    hex ? String.fromCodePoint(parseInt(hex, 16)) : (named[name ?? ""] ?? whole),
  );
}

/** The `dataset` of the first button that can be pressed and whose words begin with `label`. */
function findButton(html: string, label: string): Record<string, string> | undefined {
  for (const [, attributes = "", inner = ""] of html.matchAll(/<button\b([^>]*)>(.*?)<\/button>/gs)) {
    const words = /aria-label="([^"]*)"/.exec(attributes)?.[1] ?? inner.replace(/<[^>]*>/g, "").trim();
    if (!unescaped(words).startsWith(label) || /\sdisabled\b/.test(attributes)) continue;
    const data = [...attributes.matchAll(/data-(\w+)="([^"]*)"/g)];
    return Object.fromEntries(data.map(([, name = "", value = ""]) => [name, unescaped(value)]));
  }
  return undefined;
}

export function headlessApplications({ globals }: Player) {
  const open = new Set<ApplicationV2>();
  let lastId = 0;

  class ApplicationV2 {
    static DEFAULT_OPTIONS: Data = { window: { title: "" }, actions: {} };
    static TABS = {};
    readonly id = `app-${++lastId}`;
    readonly options: Options;
    tabGroups: Record<string, string | null> = {};
    #drawing: Drawing = { html: "" };

    constructor(options: Data = {}) {
      this.options = optionsFor(this, options) as unknown as Options;
    }

    get title(): string {
      return globals.game.i18n.localize(this.options.window.title);
    }

    get html(): string {
      return this.#drawing.html;
    }

    async render(given: boolean | Data = {}): Promise<this> {
      const options = typeof given === "boolean" ? { force: given } : { ...given };
      if (options.force) open.add(this);
      this.#drawing = await this._renderHTML(await this._prepareContext(options), options);
      return this;
    }

    async close(_options?: Data): Promise<this> {
      open.delete(this);
      this._onClose();
      return this;
    }

    press(label: string): boolean {
      const dataset = findButton(this.html, label);
      if (!dataset?.action) return false;
      if (dataset.action === "tab") this.changeTab(dataset.tab ?? "", dataset.group ?? "");
      else void this.options.actions[dataset.action]?.call(this, {}, { dataset });
      return true;
    }

    changeTab(tab: string, group: string): void {
      this.tabGroups[group] = tab;
    }

    bringToFront(): void {}
    _onClose(): void {}
    _prepareTabs = (group: string) => prepareTabs(this, group);

    async _prepareContext(_options: Data): Promise<Data> {
      return {};
    }

    async _renderHTML(_context: Data, _options: Data): Promise<Drawing> {
      return { html: this.options.content ?? "" };
    }
  }

  function HandlebarsApplicationMixin(Base: typeof ApplicationV2) {
    return class HandlebarsApplication extends Base {
      static PARTS: Record<string, { template: string; templates?: string[] }> = {};

      async _preparePartContext(_id: string, context: Data): Promise<Data> {
        return context;
      }

      override async _renderHTML(context: Data): Promise<Drawing> {
        if (context.refusal) return { html: String(context.refusal) };
        const { loadTemplates, renderTemplate } = globals.foundry.applications.handlebars;
        const parts = Object.entries((this.constructor as typeof HandlebarsApplication).PARTS);
        const drawn = parts.map(async ([id, { template, templates = [] }]) => {
          await loadTemplates(templates);
          return renderTemplate(template, await this._preparePartContext(id, context));
        });
        return { html: (await Promise.all(drawn)).join("\n") };
      }
    };
  }

  return { api: { ApplicationV2, HandlebarsApplicationMixin, DialogV2: ApplicationV2 }, open };
}
