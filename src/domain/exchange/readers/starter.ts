// The starter content, as a file in the module's own format.

import { groupedBy } from "../../../core/groups";
import type { Values } from "../../../core/json";
import { fromCoins, roundDown, roundUp, toCoins } from "../../../core/numbers";
import { text, type Value } from "../../../core/text";
import { DAY_MINUTES } from "../../../rules/kit/days";
import { recipeRuleset } from "../../../rules/registry";
import { skillNamed } from "../../crafters/crafter";
import { coinOf } from "../../inventory/coin";
import { GATHERED, keysFor } from "../../items/blueprint-for";
import { markOf, plainName } from "../../items/marks";
import { placeMeant } from "../../places/checking";
import type { ItemToCreate } from "../../places/item-maker";
import { wilderness } from "../../places/starters";
import { gameRuleset } from "../../settings/offered";
import { knownPlaces, placeHere } from "../../settings/places";
import { likeliest } from "../../typing/names";
import { ANY_GM } from "../../users/users";
import {
  CREATURES,
  GRADES,
  HERBS,
  ORES,
  PARTS,
  SKILLS,
  TERRAINS,
  TIERS,
  type Forage,
  type Part,
} from "../starter/goods";
import { OWN_PRODUCTS, RECIPES, SCALES } from "../starter/recipes";
import { withSources } from "./documents";
import { HARVEST_MINUTES } from "./drops";
import type { ReadContext } from "./reader";

const RENEW_DAYS = 7;
const USES = 4;
/** In gold pieces of D&D: up to this cost, a recipe takes an hour and has no check. Above it, this is a day's work. */
const QUICK_COST = 50;

/** One of the file's items. `uuid` is blank until it has been created. */
type Good = ItemToCreate & { price: number; uuid: string };

interface Starter {
  context: ReadContext;
  say(key: string, values?: Record<string, Value>): string;
  /** What a gold piece of D&D comes to in this game's prices. */
  unit: number;
  goods: Map<string, Good>;
}

function addGood(
  { context, say, unit, goods }: Starter,
  id: string,
  [gold, img]: [number, string],
  more: Partial<Good>,
): void {
  const { env } = context;
  const word = id.replace(/\d$/, "");
  const old = env.world.worldItems().find((item) => markOf(item).starter === id);
  const price = fromCoins(toCoins(gold * unit, coinOf(env)), coinOf(env));
  const about = {
    name: say(`starter.item.${word}.name`),
    description: say(`starter.item.${word}.description`),
    ...more,
  };
  goods.set(id, {
    ...about,
    ...(old && { name: plainName(old) }),
    uuid: old?.uuid ?? "",
    price,
    img: `icons/${img}.webp`,
    starter: id,
  });
}

function addGoods(starter: Starter): void {
  for (const [id, herb] of Object.entries(HERBS)) addGood(starter, id, herb, { tags: [GATHERED, "herb"] });
  for (const [id, ore] of Object.entries(ORES)) addGood(starter, id, ore, { tags: [GATHERED, "ore"] });
  for (const [id, [tier, img]] of Object.entries(PARTS)) {
    for (const [place, grade] of GRADES.entries()) {
      const name = starter.say(`starter.grade.${grade.id}`, { name: starter.say(`starter.item.${id}.name`) });
      const gold = (TIERS[tier]?.price ?? 0) * grade.times;
      addGood(starter, `${id}${place + 1}`, [gold, img], { name, tags: [GATHERED, "monster part", id] });
    }
  }
}

function optionOf({ goods }: Starter, id: string): { uuid: string; name: string } {
  const { uuid = "", name = id } = goods.get(id) ?? {};
  return { uuid, name };
}

function skillFor({ context }: Starter, kind: string): string | null {
  return SKILLS[kind]?.map((name) => skillNamed(context.env, name)).find(Boolean) ?? null;
}

/** A game with no challenge ratings has one rule, of the commonest parts, for every creature. */
function harvestRulesOf(starter: Starter): Values[] {
  const ruleOf = (name: string, skill: string, parts: Part[], grade: number): Values => ({
    name,
    mode: "every",
    minutes: HARVEST_MINUTES,
    skill: skillFor(starter, skill),
    byChallenge: true,
    house: true,
    finds: parts.map((part) => ({
      kind: "item",
      ...optionOf(starter, `${part}${grade + 1}`),
      dc: TIERS[PARTS[part][0]]?.dc ?? null,
    })),
  });
  if (!gameRuleset(starter.context.env)?.harvestWorth)
    return [ruleOf(starter.say("starter.creature.any"), "wild", ["bone", "blood", "fang", "gland"], 0)];
  return Object.entries(CREATURES).flatMap(([kind, { kinds = [], skill, parts }]) =>
    GRADES.map(({ id, from }, grade) => ({
      ...ruleOf(
        starter.say(`starter.rule.${id}`, { name: starter.say(`starter.creature.${kind}`) }),
        skill,
        parts,
        grade,
      ),
      kinds: [kind, ...kinds],
      minChallenge: grade ? from : null,
      maxChallenge: (GRADES[grade + 1]?.from ?? 101) - 1,
    })),
  );
}

/** The dearer a find, the higher its DC and the fewer there are. A source that the world has already is left as it is. */
function placesOf(starter: Starter): Values[] {
  const { env } = starter.context;
  const findOf = (id: Forage): Values => {
    const [gold] = { ...HERBS, ...ORES }[id];
    const rarity = [5, 10].filter((most) => gold > most).length;
    return {
      kind: "item",
      ...optionOf(starter, id),
      dc: [10, 15, 22][rarity] ?? null,
      count: ["1d4", "1d2", "1"][rarity] ?? "1",
    };
  };
  return Object.entries(TERRAINS).flatMap(([id, finds], place): Values[] => {
    const name = starter.say(`starter.terrain.${id}`);
    const figures = { minutes: 60, uses: USES, renewDays: RENEW_DAYS, skill: skillFor(starter, "wild"), house: true };
    const source = { name, mode: "every", ...figures, finds: finds.map(findOf) };
    const isThere = knownPlaces(env, ANY_GM).some(({ sources }) => sources.some((other) => other.name === name));
    const home = place ? placeMeant(env, { name }) : placeHere(env);
    if (isThere) return [];
    return [home ? withSources(home, [source]) : { name, sources: [source], rules: wilderness() }];
  });
}

/** The same number of each ingredient, as many as the cost allows. Coins make up the rest. */
function recipeOf(starter: Starter, ingredients: string, cost: number): Values {
  const ids = ingredients.split(" ");
  const set = ids.reduce((sum, id) => sum + (starter.goods.get(id)?.price ?? 0), 0);
  const count = Math.max(1, roundDown(cost / set));
  const days = cost / starter.unit / QUICK_COST;
  return {
    ruleset: recipeRuleset()?.id ?? "",
    ingredients: ids.map((id) => ({ count, any: [optionOf(starter, id)] })),
    fields: {
      cost: Math.max(0, Number((cost - count * set).toFixed(2))),
      minutes: days > 1 ? roundUp(days) * DAY_MINUTES : 60,
    },
  };
}

/** Each is a further blueprint, so an item that has none gets a blank first one, for the game's own rules. */
function gameRecipes(starter: Starter, materialsShare: number): Values[] {
  const { env, entries } = starter.context;
  const byIdentifier = groupedBy(entries, (entry) => env.system.identifier?.(entry));
  return RECIPES.flatMap((row): Values[] => {
    const [identifier = "", ingredients] = [row[Object.keys(SCALES).indexOf(gameRuleset(env)?.system ?? "")], row[2]];
    const [item] = likeliest(env, byIdentifier.get(identifier) ?? []);
    const price = item && env.system.facts(item)?.price;
    if (!item || !price) return [];
    const product = { uuid: item.uuid, name: plainName(item) };
    const recipe = {
      ...product,
      blueprint: starter.say("starter.label"),
      ...recipeOf(starter, ingredients, price * materialsShare),
    };
    return keysFor(env, item).length ? [recipe] : [product, recipe];
  });
}

function ownRecipes(starter: Starter): Values[] {
  return Object.entries(OWN_PRODUCTS).map(([id, [gold, img, ingredients]]) => {
    addGood(starter, id, [gold, img], {});
    return { ...optionOf(starter, id), ...recipeOf(starter, ingredients, (gold * starter.unit) / 2) };
  });
}

export function starterFile(context: ReadContext): object {
  const { env } = context;
  const scale = SCALES[gameRuleset(env)?.system ?? ""] ?? { gold: 1, materialsShare: 0.5 };
  const starter: Starter = {
    context,
    say: (key, values) => env.world.say(text(key, values)),
    unit: scale.gold * (env.system.goldPiece?.() ?? 1),
    goods: new Map(),
  };
  addGoods(starter);
  const ofGame = gameRecipes(starter, scale.materialsShare);
  const blueprints = ofGame.length ? ofGame : ownRecipes(starter);
  const items = [...starter.goods.values()].flatMap(({ uuid, ...item }) => (uuid ? [] : item));
  return { items, blueprints, places: placesOf(starter), harvestRules: harvestRulesOf(starter) };
}
