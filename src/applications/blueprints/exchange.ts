import { stringAt } from "../../core/paths";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import { deletedAt, deletedKeys } from "../../domain/blueprints/archive";
import { listedBlueprints, renamedRows } from "../../domain/exchange/stored";
import { t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { fold } from "../../queries/catalogue";
import { act } from "../kit/act";
import { field, Form, userLocale } from "../kit/form";
import { openWindow, type Content, type Window } from "../kit/panel";
import { openBlueprint } from "./editor";
import { importBox } from "./import-box";

const ROWS_SHOWN = 50;

const SEARCH = [field("search", "catalogue.search", "text", "")];

async function download(kind: "csv" | "json"): Promise<void> {
  // The CSV library is loaded only for someone who imports or exports.
  const { toCsv, toJson } = await import("../../domain/exchange/files");
  const entries = listedBlueprints(liveEnv());
  const [content, type] =
    kind === "csv" ? [toCsv(entries, userLocale()), "text/csv"] : [toJson(entries), "application/json"];
  foundry.utils.saveDataToFile(content, type, `blueprints.${kind}`);
  // A name that has been stored is remembered, so this file still imports after the next rename.
  const rows = renamedRows(liveEnv());
  if (rows.length) await act("importBlueprints", null, { rows });
}

function exchangeContent(window: Window): Content {
  const form = new Form(window.refresh);
  const drawImport = importBox(window.refresh);
  const isSought = (name: string): boolean => fold(name).includes(fold(form.raw("search") ?? ""));

  return (view, env) => {
    if (!me().isGM) refuse("workshop.gmOnly");
    const all = listedBlueprints(env);
    const matches = all.filter(({ blueprint }) => isSought(blueprint.name)).slice(0, ROWS_SHOWN);
    const deleted = deletedKeys(env)
      .map((key) => ({ key, name: stringAt(deletedAt(env, key)?.blueprint, "name") ?? key }))
      .filter(({ name }) => isSought(name))
      .reverse()
      .slice(0, ROWS_SHOWN);
    const restore = (key: string) => () => act("saveBlueprint", null, { key, restore: true });
    return {
      ...drawImport(view),
      buttons: (["csv", "json"] as const).map((kind) =>
        view.button(text(`exchange.export.${kind}`), () => download(kind), { icon: "file-export" }),
      ),
      controls: form.controls(view, SEARCH),
      count: t("catalogue.count", { count: matches.length, total: all.length }),
      rows: matches.map(({ uuid, blueprint: { name, hidden } }) => ({
        key: uuid,
        name,
        badge: hidden && t("blueprint.field.hidden.label"),
        buttons: [view.button(text("blueprint.edit"), () => openBlueprint(uuid), { about: name })],
      })),
      deleted: deleted.map(({ key, name }) => ({
        key,
        name,
        buttons: [view.button(text("blueprint.restore"), restore(key), { icon: "rotate-left", about: name })],
      })),
    };
  };
}

export function openExchange(): Promise<void> {
  return openWindow(
    { key: "exchange", title: text("exchange.title"), icon: "scroll", template: "exchange", width: 620, height: 620 },
    exchangeContent,
  );
}
