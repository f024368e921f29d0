import { valueAt } from "../../core/paths";
import { text } from "../../core/text";
import type { SystemAdapter } from "../../model/ports/adapter";
import type { ActorData } from "../../model/ports/world";
import type { Talent } from "../../rules/contract/ruleset";
import { plus } from "../../rules/kit/dice";
import {
  ABILITIES,
  abilityNamed,
  abilityTalent,
  asList,
  asNumber,
  asRecord,
  asString,
  derived,
  description,
  folded,
  HIT_POINT_PATHS,
  isDown,
  nameOf,
  namesOf,
  party,
  sizeAboveMedium,
  stored,
  summedTalent,
  tagsOf,
  wounded,
} from "../common/read";
import { withBonuses } from "./bonuses";
import { watchCombat } from "./combat";
import { craftingFacts, withoutLevel, workerFacts } from "./crafting-facts";
import { hasFormula } from "./formulas";
import { disabled, facts, fresh, gear, newItem, slugOf, unstacked, weighed } from "./items";
import { coinCountPath, coinItem, currency, priced, purse } from "./money";
import { productFacts, products } from "./products";
import { equipmentPack, goldPiece } from "./starfinder";

const INDEXED = "price quantity traits category group baseItem stackGroup range runes identification level slug";

/** The feat is taken once for each skill, and stores that in a choice among its rules. */
function hasAssurance({ items }: ActorData, skill: string): boolean {
  const feats = items.filter((item) => item.source.type === "feat" && slugOf(item).startsWith("assurance"));
  return feats.some((feat) => asList(stored(feat, "rules")).some((rule) => valueAt(rule, "selection") === skill));
}

function standing(actor: ActorData, id: string): Talent {
  const skill = asRecord(derived(actor, `skills.${id}`));
  const ability = asString(skill.attribute) || "int";
  const score = asNumber(derived(actor, `abilities.${ability}.mod`));
  const rank = asNumber(skill.rank);
  const proficiency = rank && rank * 2 + (withoutLevel() ? 0 : asNumber(derived(actor, "details.level.value")));
  // A monster stores only its total, as `base`.
  const total = asNumber(skill.totalModifier ?? skill.value ?? skill.base, score + proficiency);
  const summed = summedTalent(
    asString(skill.label) || nameOf(id),
    ability,
    score,
    proficiency,
    total - score - proficiency,
  );
  return {
    ...summed,
    id: skill.lore ? `lore:${id}` : id,
    rank,
    formula: `1d20${plus(total)}`,
    ...(hasAssurance(actor, id) && { assured: 10 + proficiency }),
  };
}

/** Perception and the saving throws, which the system keeps apart from the skills. */
function otherChecks(actor: ActorData): Talent[] {
  return ["perception", "saves.fortitude", "saves.reflex", "saves.will"].flatMap((path) => {
    const { totalModifier, value, mod } = asRecord(derived(actor, path));
    const id = path.replace("saves.", "");
    const [name, modifier] = [nameOf(id), totalModifier ?? value ?? mod];
    if (typeof modifier !== "number") return [];
    const lines = [text("systems.talent.modifier", { name, value: { signed: modifier } })];
    return { id, name, modifier, lines, formula: `1d20${plus(modifier)}` };
  });
}

function talents(actor: ActorData): Talent[] {
  const skills = new Set(["crafting", ...Object.keys(asRecord(derived(actor, "skills")))]);
  return [
    ...[...skills].map((id) => standing(actor, id)),
    ...otherChecks(actor),
    ...ABILITIES.map((id) => abilityTalent(id, asNumber(derived(actor, `abilities.${id}.mod`)))),
  ];
}

function talent(actor: ActorData, name: string): Talent | undefined {
  const ability = abilityNamed(name, (id) => derived(actor, `abilities.${id}.label`));
  const wanted = folded(ability ? nameOf(ability) : name);
  return talents(actor).find(({ id = "", name: own }) =>
    [...namesOf(id.replace("lore:", "")), own].map(folded).includes(wanted),
  );
}

export const pf2e: SystemAdapter = {
  id: "pf2e",
  checksAllGear: false,
  currency,
  hitPointPaths: HIT_POINT_PATHS,
  description,
  quantityPath: () => "system.quantity",
  containerPath: "system.containerId",
  attachmentsPath: "system.subitems",
  indexFields: () => INDEXED.split(" ").map((path) => `system.${path}`),
  facts,
  equipmentPack,
  namedFacts: { item: { ...craftingFacts, ...productFacts }, worker: workerFacts },
  products,
  stacks: (item) => item.type !== "backpack",
  purse,
  coinItem,
  coinCountPath,
  hasFormula,
  talentFor: (actor) => standing(actor, "crafting"),
  talent,
  talents,
  fresh,
  unstacked,
  priced,
  withBonuses,
  weighed,
  disabled,
  newItem,
  gear,
  wounded,
  party,
  creature: (actor) => ({
    isDown: isDown(actor),
    kinds: tagsOf(...asList(derived(actor, "traits.value"))),
    challenge: asNumber(derived(actor, "details.level.value")),
    size: sizeAboveMedium(derived(actor, "traits.size.value")),
  }),
  goldPiece,
  identifier: slugOf,
  isPerson: ({ type }) => !/^(party|loot|vehicle|hazard|army)$/.test(type),
  watchCombat,
  checks: async () => [
    ...(await import("../common/checks")).pf2eChecks(pf2e),
    ...(await import("./product-checks")).PRODUCT_CHECKS,
  ],
};

export const sf2e: SystemAdapter = { ...pf2e, id: "sf2e", sharesRulesWith: "pf2e" };
