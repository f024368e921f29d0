import { text } from "../../core/text";
import { optionFor, optionProblem } from "../../domain/blueprints/options";
import { withLiveName } from "../../domain/items/blueprint-for";
import { loadEntries } from "../../domain/items/identity";
import { foldTypedName } from "../../domain/typing/names";
import { readNumber } from "../../domain/typing/numbers";
import { say, t } from "../../foundry/words";
import type { Env } from "../../model/ports/env";
import type { ItemData } from "../../model/ports/world";
import type { Ingredient, Option } from "../../model/records/blueprint";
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
  const complain = (words: string): void => {
    problem = words;
    refresh();
  };
  return (view, env) => {
    const putItem = (item: ItemData, row?: Row): void => {
      const unmet = optionProblem(env, item, name === "tools");
      if (unmet) complain(say(unmet));
      else put(optionFor(env, item), row);
    };
    const dropOn = (row?: Row): string =>
      view.drop(async (uuid) => {
        const item = await env.world.item(uuid);
        if (!item) return;
        await loadEntries(env, [item]);
        putItem(item, row);
      });
    const add = (row?: Row) => (): void => {
      const wanted = foldTypedName(typed);
      const [item, twin] = env.world.worldItems().filter(({ source }) => foldTypedName(source.name) === wanted);
      if (/^#./.test(wanted)) put({ tag: typed.trim().slice(1).toLowerCase() }, row);
      else if (item && !twin) putItem(item, row);
      else complain(t(twin ? "blueprint.twoNamed" : "blueprint.noneNamed", { name: typed }));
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
        options: row.any.map((stored, place) => {
          const option = withLiveName(env, stored);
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
