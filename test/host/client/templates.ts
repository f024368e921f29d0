import Handlebars from "handlebars";
import type { Generation } from "../common/protocol";
import { foundryHelpers } from "./helpers";
import type { I18n } from "./i18n";

/** `foundry.applications.handlebars`. Every loaded template is also a partial, under its path or its given name. */
export function createTemplates(read: (path: string) => Promise<string>, i18n: I18n, generation: Generation) {
  const handlebars = Handlebars.create();
  handlebars.registerHelper(foundryHelpers(i18n, generation));
  const compiled = new Map<string, Promise<Handlebars.TemplateDelegate>>();

  async function getTemplate(path: string, name = path): Promise<Handlebars.TemplateDelegate> {
    const loading = compiled.get(path) ?? read(path).then((text) => handlebars.compile(text, { preventIndent: true }));
    compiled.set(path, loading);
    const template = await loading;
    handlebars.registerPartial(name, template);
    return template;
  }

  function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown> {
    const named = Array.isArray(paths) ? paths.map((path) => [path, path] as const) : Object.entries(paths);
    return Promise.all(named.map(([name, path]) => getTemplate(path, name)));
  }

  async function renderTemplate(path: string, context: object): Promise<string> {
    const template = await getTemplate(path);
    return template(context, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
  }

  return { getTemplate, loadTemplates, renderTemplate };
}

export type Templates = ReturnType<typeof createTemplates>;
