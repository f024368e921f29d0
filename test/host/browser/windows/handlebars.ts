import type { Data } from "../../common/data";
import { markup } from "../dom";
import { tab } from "../tab";
import type { ApplicationV2, RenderOptions } from "./application";

interface Part {
  template: string;
  templates?: string[];
  classes?: string[];
  /** Selectors; the empty one means the part's root. */
  scrollable?: string[];
}

/** Focus comes back only to an element with an id or a name, and without its caret or unsaved text. */
function focusSelector(part: Element): string | undefined {
  const focused = part.querySelector(":focus");
  const name = focused?.getAttribute("name");
  if (focused?.id) return `#${CSS.escape(focused.id)}`;
  return focused && name ? `${focused.tagName}[name="${CSS.escape(name)}"]` : undefined;
}

function replacePart(old: Element, next: Element, scrollable: string[] = []): void {
  const within = (root: Element, selector: string) => (selector ? root.querySelector(selector) : root);
  const focus = focusSelector(old);
  const scrolls = scrollable.map((selector) => {
    const { scrollTop: top = 0, scrollLeft: left = 0 } = within(old, selector) ?? {};
    return { selector, top, left };
  });
  old.replaceWith(next);
  if (focus) next.querySelector<HTMLElement>(focus)?.focus();
  for (const { selector, ...offset } of scrolls) within(next, selector)?.scrollTo(offset);
}

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2): typeof ApplicationV2 {
  return class HandlebarsApplication extends Base {
    static PARTS: Record<string, Part> = {};

    protected override _configureRenderOptions(options: RenderOptions): void {
      options.parts ??= Object.keys((this.constructor as typeof HandlebarsApplication).PARTS);
    }

    protected _preparePartContext(partId: string, context: Data, _options: RenderOptions): Promise<Data> {
      return Promise.resolve(Object.assign(context, { partId: `${this.id}-${partId}` }));
    }

    protected override async _renderHTML(context: Data, options: RenderOptions): Promise<Record<string, HTMLElement>> {
      const { loadTemplates, renderTemplate } = tab.globals.foundry.applications.handlebars;
      const { PARTS } = this.constructor as typeof HandlebarsApplication;
      const rendered: Record<string, HTMLElement> = {};
      for (const id of options.parts ?? []) {
        const part = PARTS[id];
        if (!part) throw new Error(`${this.constructor.name} has no part "${id}".`);
        await loadTemplates(part.templates ?? []);
        const html = await renderTemplate(part.template, await this._preparePartContext(id, context, options));
        const [root, second] = markup(html).children;
        if (!(root instanceof HTMLElement) || second) {
          throw new Error(`Template part "${id}" must render a single HTML element.`);
        }
        root.dataset.applicationPart = id;
        root.classList.add(...(part.classes ?? []));
        rendered[id] = root;
      }
      return rendered;
    }

    protected override _replaceHTML(rendered: Record<string, HTMLElement>, content: HTMLElement): void {
      const { PARTS } = this.constructor as typeof HandlebarsApplication;
      for (const [id, root] of Object.entries(rendered)) {
        const old = content.querySelector(`[data-application-part="${id}"]`);
        if (old) replacePart(old, root, PARTS[id]?.scrollable);
        else content.append(root);
      }
    }
  };
}
