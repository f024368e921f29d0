import { text } from "../../core/text";
import type { MaterialRules, Starter, Stock } from "../contract/ruleset";
import { disciplineName, DISCIPLINES, UNIT_PRICE, type Discipline, type Kit } from "./tables";

const UNIT_POUNDS = 100;

/** Advanced materials are a kind and not a grade, since rule 9 bills them differently: neither serves for the other. */
export function stockOf(discipline: Discipline, advanced: boolean): Stock {
  return { kind: advanced ? `advanced-${discipline}` : discipline, grade: 1 };
}

function sortOf({ kind }: Stock): { discipline: Discipline; advanced: boolean } {
  const discipline = DISCIPLINES.find((name) => kind.endsWith(name)) ?? "mechanical";
  return { discipline, advanced: kind !== discipline };
}

/** Rule 8. */
export function unitOf(stock: Stock): { worth: number; weight: number } {
  const { discipline, advanced } = sortOf(stock);
  return { worth: UNIT_PRICE[discipline] * (advanced ? 3 : 1), weight: UNIT_POUNDS };
}

export const materials = {
  stocks: () => DISCIPLINES.flatMap((discipline) => [stockOf(discipline, false), stockOf(discipline, true)]),
  name(stock) {
    const { discipline, advanced } = sortOf(stock);
    const skill = disciplineName(discipline);
    return text(advanced ? "futurepath.materials.advanced" : "futurepath.materials.normal", { skill });
  },
  unit: unitOf,
  markup: () => 0,
  scavenged: DISCIPLINES.map((discipline) => stockOf(discipline, false)),
} satisfies MaterialRules;

/** Best first. The rules give no prices: these are the starter items' own. */
const KIT_PRICES = [
  ["advanced", 600],
  ["normal", 200],
  ["substitute", 50],
] as const;

export function kitTag(discipline: Discipline, kit: Kit): string {
  return `${kit === "normal" ? "" : kit + "-"}${discipline}-kit`;
}

export function kitAmong(carries: string[], discipline: Discipline): Kit {
  return KIT_PRICES.find(([kit]) => carries.includes(kitTag(discipline, kit)))?.[0] ?? "none";
}

export const STARTERS: Starter[] = [
  ...DISCIPLINES.flatMap((discipline) =>
    KIT_PRICES.map(([kit, price]): Starter => {
      const name = text(`futurepath.starter.${kit}`, { skill: disciplineName(discipline) });
      return { name, price, category: "gear", tags: [kitTag(discipline, kit)] };
    }),
  ),
  { name: text("futurepath.starter.pistol"), price: 300, category: "weapon", fields: { size: "small" } },
  {
    name: text("futurepath.starter.ship"),
    price: 120_000,
    category: "hull",
    fields: { category: "hull", size: "colossal", days: 100, holdsPerson: true },
  },
];
