import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { formulaDraft } from "../../queries/formulas";
import { present } from "../../queries/kit/buttons";
import { field } from "../../queries/kit/form";
import { act } from "../kit/act";
import { ask } from "../kit/prompt";

/** Asks what a formula for these blueprints is called and worth, and makes it. Says whether it did. */
export async function askForFormula(keys: string[]): Promise<boolean> {
  const { titles, price, areKnownToAll } = formulaDraft(liveEnv(), keys);
  const isBook = keys.length > 1;
  const usualName = isBook ? t("formula.bookName") : t("formula.name", { name: titles[0] ?? "" });
  const values = await ask({
    title: text(isBook ? "formula.makeBook" : "formula.make", { count: keys.length }),
    lines: [text("formula.willTeach", { list: { list: titles } })],
    fields: present(
      field("name", "formula.field.name", "text", usualName, { max: 300 }),
      field("price", "formula.field.price", "money", price),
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
