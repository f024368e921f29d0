import { text } from "../../core/text";
import { usualFormulaPrice } from "../../domain/blueprints/formulas";
import { titleOf } from "../../domain/blueprints/labels";
import { blueprintAt, withLiveNames } from "../../domain/items/blueprint-for";
import { optionsOf } from "../../domain/settings/options";
import { notify } from "../../foundry/chat";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { present } from "../../queries/kit/buttons";
import { field } from "../../queries/kit/form";
import { act } from "../kit/act";
import { ask } from "../kit/prompt";

/** Asks what a formula for these blueprints is called and worth, and makes it. Says whether it did. */
export async function askForFormula(keys: string[]): Promise<boolean> {
  const env = liveEnv();
  const blueprints = keys.flatMap((key) => {
    const saved = blueprintAt(env, key);
    return saved ? withLiveNames(env, key, saved) : [];
  });
  const titles = blueprints.map(titleOf);
  const isBook = keys.length > 1;
  const usualName = isBook ? t("formula.bookName") : t("formula.name", { name: titles[0] ?? "" });
  const areKnownToAll = optionsOf(env).policy !== "learned" && blueprints.some(({ hidden }) => !hidden);
  const values = await ask({
    title: text(isBook ? "formula.makeBook" : "formula.make", { count: keys.length }),
    lines: [text("formula.willTeach", { list: { list: titles } })],
    fields: present(
      field("name", "formula.field.name", "text", usualName, { max: 300 }),
      field("price", "formula.field.price", "money", usualFormulaPrice(env, keys)),
      areKnownToAll && field("hide", "formula.field.hide", "boolean", true, { hint: text("formula.hideHint") }),
    ),
    check: ({ name }) => (String(name).trim() ? [] : [text("formula.needsName")]),
    ok: text("formula.create"),
  });
  if (!values) return false;
  const name = String(values.name);
  const made = await act("makeFormula", null, { keys, name, price: Number(values.price), hide: values.hide === true });
  if (made) notify("info", t("formula.made", { name }));
  return made !== undefined;
}

export async function learnFrom(uuid: string): Promise<void> {
  const item = liveEnv().world.peek(uuid);
  if (item) await act("learn", item.actor, { item: item.source._id });
}
