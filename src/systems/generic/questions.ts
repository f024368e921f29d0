// Where the price, the money and the crafting skill are, as lists of what an example item and character hold.

import { groupedBy } from "../../core/groups";
import { leavesOf, valueAt } from "../../core/paths";
import { text } from "../../core/text";
import type { ConfigQuestion } from "../../model/ports/system-setup";
import type { ActorData, ItemData } from "../../model/ports/world";
import { capitalised } from "./proposal";

type Answer = ConfigQuestion["answers"][number];

/** The usual worth of a coin, by the first letter of its metal. */
const COIN_WORTHS: Record<string, number> = { p: 1000, g: 100, e: 50, s: 10, c: 1 };
const COIN_KEY = /^(?:[pgesc][pc]|platinum|gold|electrum|silver|copper)$/;
const MOST_ANSWERS = 400;

function numbersIn({ source }: ActorData | ItemData): { path: string; value: string | number }[] {
  return leavesOf(valueAt(source, "system"), "system").flatMap(({ path, value }) =>
    typeof value !== "boolean" && /\d/.test(String(value)) ? { path, value } : [],
  );
}

const keysOf = (path: string): string[] => path.replace(/\.value$/, "").split(".");

/** A group of fields that are named after coins is one answer, which also sets the coins. */
function moneyAnswers(field: string, document: ActorData | ItemData | undefined): Answer[] {
  const numbers = document ? numbersIn(document) : [];
  const coins = numbers.filter(({ path }) => COIN_KEY.test(keysOf(path).at(-1) ?? ""));
  const groups = [...groupedBy(coins, ({ path }) => keysOf(path).slice(0, -1).join("."))].filter(
    ([, all]) => all.length > 1,
  );
  const grouped = groups.map(([path, all]): Answer => {
    const named = all.map(({ path: inner, value }) => ({ name: keysOf(inner).at(-1) ?? "", value }));
    return {
      label: `${path}: ${named.map(({ name, value }) => `${value} ${name}`).join(" ")}`,
      values: {
        [field]: path,
        coins: named.map(({ name }) => `${name} = ${COIN_WORTHS[name.charAt(0)]}`).join(", "),
        main: named.find(({ name }) => name.startsWith("g"))?.name ?? null,
      },
    };
  });
  const single = numbers.filter((one) => !groups.some(([, all]) => all.includes(one)));
  return [...grouped, ...single.map(({ path, value }) => ({ label: `${path}: ${value}`, values: { [field]: path } }))];
}

function skillAnswers(actor: ActorData | undefined): Answer[] {
  const onSheet = (actor ? numbersIn(actor) : []).map(({ path, value }): Answer => {
    const name = capitalised(keysOf(path).at(-1) ?? "");
    return { label: `${path}: ${value}`, values: { skills: `${name} = ${path}`, craftSkill: name } };
  });
  const skills = actor?.items.filter(({ source }) => /skill/i.test(source.type)) ?? [];
  const onItems = skills.flatMap((item) => {
    const { name, type } = item.source;
    return numbersIn(item).map(({ path, value }) => ({
      label: `${name}, ${path}: ${value}`,
      values: { skillItems: type, skillValue: path, craftSkill: name },
    }));
  });
  return [...onItems, ...onSheet];
}

export function configQuestions(item: ItemData | undefined, actor: ActorData | undefined): ConfigQuestion[] {
  return [
    { label: text("systems.questions.price"), answers: moneyAnswers("price", item) },
    { label: text("systems.questions.purse"), answers: moneyAnswers("purse", actor) },
    { label: text("systems.questions.skill"), answers: skillAnswers(actor) },
  ].map(({ label, answers }) => ({ label, answers: answers.slice(0, MOST_ANSWERS) }));
}
