import { say, t } from "../../foundry/words";
import { stringAt } from "../../ledger/paths";
import { text } from "../../rules/text";
import type { Ingredient, Option } from "../../workshop/blueprints/blueprint";
import type { Env } from "../../workshop/env";
import { sourcesOf } from "../../workshop/items/marks";
import { readNumber } from "../../workshop/typing/numbers";
import type { ItemData } from "../../workshop/world";
import type { Control } from "../kit/form";
import type { View } from "../kit/view";

/** An ingredient or tool being edited. Its count is kept as typed. */
export type Row = { count: string; any: Option[] };

export function rowsOf(needs: Ingredient[]): Row[] {
  return needs.map(({ count, any }) => ({ count: String(count), any: [...any] }));
}

/** One that cannot be read counts as none, which cannot be saved. */
function countOf(typed: string): number {
  const count = readNumber(typed);
  return typeof count === "number" ? count : 0;
}

export function needsOf(rows: Row[]): Ingredient[] {
  return rows.filter(({ any }) => any.length).map(({ count, any }) => ({ count: countOf(count), any }));
}

function optionFor(item: ItemData): Option {
  const uuid = item.actor
    ? (stringAt(item.source, "_stats.compendiumSource") ?? sourcesOf(item)[1] ?? item.uuid)
    : item.uuid;
  return { uuid, name: item.source.name };
}

/** A list of ingredients or of tools. Items are dropped on it or named, and a tag is typed after a #. */
export function needsEditor(
  name: "ingredients" | "tools",
  rows: Row[],
  refresh: () => void,
): (view: View, env: Env) => Record<string, unknown> & { unadded: string } {
  let typed = "";
  let problem = "";
  const put = (option: Option, row?: Row): void => {
    if (row) row.any.push(option);
    else rows.push({ count: "1", any: [option] });
    [typed, problem] = ["", ""];
    refresh();
  };
  return (view, env) => {
    const dropOn = (row?: Row): string =>
      view.drop(async (uuid) => {
        const item = await env.world.item(uuid);
        if (item) put(optionFor(item), row);
      });
    const add = (row?: Row) => (): void => {
      const wanted = typed.trim().toLowerCase();
      const [item, twin] = env.world.worldItems().filter(({ source }) => source.name.toLowerCase() === wanted);
      if (/^#./.test(wanted)) return put({ tag: wanted.slice(1) }, row);
      if (item && !twin) return put(optionFor(item), row);
      problem = t(twin ? "blueprint.twoNamed" : "blueprint.noneNamed", { name: typed });
      refresh();
    };
    const input = (id: string, label: string, value: string, set: (value: string) => void): Control => ({
      id: view.id(`${name}-${id}`),
      label,
      value,
      input: view.input((control) => {
        set(control.value);
        refresh();
      }),
    });
    const remove = (row: Row, place: number) => (): void => {
      row.any.splice(place, 1);
      if (!row.any.length) rows.splice(rows.indexOf(row), 1);
      refresh();
    };
    const suggestions = env.world
      .worldItems()
      .slice(0, 500)
      .map(({ source }) => source.name);
    return {
      unadded: typed.trim(),
      heading: t(`blueprint.${name}`),
      drop: dropOn(),
      rows: rows.map((row, index) => ({
        drop: dropOn(row),
        count: input(`count${index}`, t("blueprint.count"), row.count, (value) => (row.count = value)),
        options: row.any.map((option, place) => {
          const label = "tag" in option ? say(text("blueprint.anyTagged", option)) : option.name;
          return {
            label,
            remove: view.button(text("crew.remove"), remove(row, place), { icon: "xmark", bare: true, about: label }),
          };
        }),
        alternative:
          typed.trim() && view.button(text("blueprint.addAlternative"), add(row), { about: String(index + 1) }),
      })),
      entry: {
        ...input("entry", t(`blueprint.add.${name}`), typed, (value) => (typed = value)),
        suggestions,
        hint: t("blueprint.addHint"),
      },
      problems: problem ? [problem] : [],
      buttons: [
        view.button(text("blueprint.addNew"), add(), {
          icon: "plus",
          disabled: !typed.trim(),
          about: t(`blueprint.${name}`),
        }),
      ],
    };
  };
}
