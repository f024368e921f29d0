import type { Values } from "../../core/json";
import { leavesOf } from "../../core/paths";
import { folded } from "../common/read";
import { worldActors } from "./world";

const MONEY = /^(money|purse|coins?|cash|gold|credits|wealth)$/;
const CRAFT = /craft|smith|tinker|engineer|repair|mechanic|alchem|armou?rer/;

/** A skill below this is likelier to be a modifier than a number to roll under. */
const LOWEST_TARGET = 8;

/** A number in a character's data. `name` is its own key, and not a `value` wrapped in it. */
interface NumberField {
  path: string;
  name: string;
  value: number;
}

function numberFields(): NumberField[] {
  const actors = worldActors();
  const character = actors.find(({ hasPlayerOwner }) => hasPlayerOwner) ?? actors[0];
  return leavesOf(character?._source.system, "system").flatMap(({ path, value }) => {
    const name =
      path
        .replace(/\.value$/, "")
        .split(".")
        .at(-1) ?? "";
    return typeof value === "number" ? { path, name, value } : [];
  });
}

export const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export function configProposal(coin: string): Values {
  const fields = numberFields();
  const singular = (name: string): string => folded(name).replace(/s$/, "");
  const purse =
    fields.find(({ name }) => singular(name) === singular(coin)) ?? fields.find(({ name }) => MONEY.test(folded(name)));
  const skills = fields.filter(({ name }) => CRAFT.test(folded(name)));
  const named = skills.map(({ name, path }) => `${capitalised(name)} = ${path}`);
  const proposal: Values = { coins: coin };
  if (purse) proposal.purse = purse.path;
  if (skills.length) proposal.skills = named.join(", ");
  if (skills.length && skills.every(({ value }) => value < LOWEST_TARGET)) proposal.skillScale = "modifier";
  return proposal;
}
