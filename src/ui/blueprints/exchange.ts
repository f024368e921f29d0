import { catalogueItems } from "../../foundry/catalogue";
import { notify } from "../../foundry/chat";
import { say, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import { refuse, Refused, text, type Text } from "../../rules/text";
import { fold } from "../../workshop/blueprints/catalogue";
import type { Sheet } from "../../workshop/exchange/files";
import { previewOf, storedBlueprints, type Preview } from "../../workshop/exchange/preview";
import { optionsOf } from "../../workshop/settings/options";
import { act } from "../kit/act";
import { field, Form, tongue } from "../kit/form";
import { openWindow } from "../kit/panel";
import { openBlueprint } from "./editor";

const ROWS_SHOWN = 50;
const BAD_SHOWN = 500;

// The CSV library is loaded only for someone who imports or exports.
const files = () => import("../../workshop/exchange/files");

async function download(kind: "csv" | "json"): Promise<void> {
  const { toCsv, toJson } = await files();
  const entries = storedBlueprints(liveEnv());
  const [content, type] =
    kind === "csv" ? [toCsv(entries, tongue()), "text/csv"] : [toJson(entries), "application/json"];
  foundry.utils.saveDataToFile(content, type, `blueprints.${kind}`);
}

async function readFile(file: File): Promise<Sheet> {
  const { MOST_BYTES, readSheet } = await files();
  if (file.size > MOST_BYTES) refuse("exchange.tooLarge", { megabytes: MOST_BYTES / 1e6 });
  const content = await new Promise<string>((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(String(reader.result)),
      onerror: () => reject(new Refused([text("exchange.unreadable")])),
    });
    reader.readAsText(file);
  });
  return readSheet(file.name, content, tongue());
}

export function openExchange(): Promise<void> {
  return openWindow(
    { key: "exchange", title: text("exchange.title"), icon: "scroll", template: "exchange", width: 620, height: 620 },
    (window) => {
      const [search, creates] = [
        [field("search", "catalogue.search", "text", "")],
        [field("creates", "exchange.creates", "boolean", false)],
      ];
      const form = new Form((name) => (name === "creates" ? void look() : window.refresh()));
      let sheet: Sheet | undefined;
      let preview: Preview | undefined;
      let problems: Text[] = [];

      async function look(): Promise<void> {
        const env = liveEnv();
        preview =
          sheet &&
          previewOf(env, await catalogueItems(env, optionsOf(env).packs), sheet.rows, form.raw("creates") === "yes");
        window.refresh();
      }
      async function choose(input: HTMLInputElement): Promise<void> {
        const [file] = input.files ?? [];
        [sheet, problems] = [undefined, []];
        try {
          sheet = file && (await readFile(file));
        } catch (error) {
          if (!(error instanceof Refused)) throw error;
          problems = error.reasons;
        }
        // So that choosing the same file again, once corrected, reads it again.
        input.value = "";
        await look();
      }
      async function confirm(): Promise<void> {
        const count = await act("importBlueprints", null, { rows: preview?.rows ?? [] });
        if (typeof count === "number") notify("info", t("exchange.imported", { count }));
        await look();
      }

      return (view, env) => {
        if (!me().isGM) refuse("workshop.gmOnly");
        const all = storedBlueprints(env);
        const created = preview?.rows.flatMap(({ key, blueprint }) => (key ? [] : blueprint.name)) ?? [];
        const matches = all.filter(({ blueprint }) => fold(blueprint.name).includes(fold(form.raw("search") ?? "")));
        return {
          file: { id: view.id("file"), input: view.input(choose) },
          problems: problems.map(say),
          preview: preview && {
            controls: form.controls(view, creates),
            lines: [
              t("exchange.counts", { ...preview.counts, bad: preview.bad.length }),
              ...(created.length ? [t("exchange.willCreate", { names: { list: created.slice(-ROWS_SHOWN) } })] : []),
              ...(sheet?.notes.map(say) ?? []),
            ],
            problems: preview.bad
              .slice(0, BAD_SHOWN)
              .map(({ line, name, problems: why }) =>
                t("exchange.badRow", { line: String(line), name, why: { sentences: why } }),
              ),
            buttons: [
              view.button(text("exchange.import", { count: preview.rows.length }), confirm, {
                icon: "file-import",
                primary: true,
                disabled: !preview.rows.length,
              }),
            ],
          },
          buttons: (["csv", "json"] as const).map((kind) =>
            view.button(text(`exchange.export.${kind}`), () => download(kind), { icon: "file-export" }),
          ),
          controls: form.controls(view, search),
          count: t("catalogue.count", { count: Math.min(ROWS_SHOWN, matches.length), total: all.length }),
          rows: matches.slice(0, ROWS_SHOWN).map(({ uuid, blueprint: { name, hidden } }) => ({
            key: uuid,
            name,
            badge: hidden && t("blueprint.field.hidden.label"),
            buttons: [view.button(text("blueprint.edit"), () => openBlueprint(uuid), { about: name })],
          })),
        };
      };
    },
  );
}
