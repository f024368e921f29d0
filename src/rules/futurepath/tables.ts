import { text, type Text } from "../../core/text";

export const DISCIPLINES = ["chemical", "electronic", "mechanical", "pharmaceutical", "structural"] as const;
export const CATEGORIES = ["gear", "weapon", "armor", "hull", "accessory"] as const;
/** Smallest first. */
export const SIZES = [
  "fine",
  "diminutive",
  "tiny",
  "small",
  "medium",
  "large",
  "huge",
  "gargantuan",
  "colossal",
] as const;
export const HELP = ["none", "aid", "share", "shifts", "divide"] as const;

/** Rule 5: the advantages that each gives, best first. */
export const KIT_ADVANTAGE = { advanced: 1, normal: 0, substitute: 0, none: -2 };

export type Discipline = (typeof DISCIPLINES)[number];
export type Help = (typeof HELP)[number];
export type Kit = keyof typeof KIT_ADVANTAGE;

export const KITS = Object.keys(KIT_ADVANTAGE) as Kit[];

export const MAX_MASTERWORK = 5;
export const MAX_UP_TECH = 20;
export const MAX_LEVEL = 20;

/** Rule 6. */
export const BASE_DC = { gear: 12, weapon: 14, armor: 14, hull: 12, accessory: 14 };

/** Rule 8: the price of a normal Unit. */
export const UNIT_PRICE = { chemical: 250, electronic: 100, mechanical: 150, pharmaceutical: 500, structural: 100 };

/** Rule 3, from rank 1. */
export const SKILL_DICE =
  "1d2 2d2 2d2+1 1d4+1d2+1 2d4+1 2d4+2 1d6+1d4+2 2d6+2 2d6+3 1d8+1d6+3 2d8+3 2d8+4 1d10+1d8+4 2d10+4 2d10+5 1d12+1d10+5 2d12+5 2d12+6 2d6+1d12+7 4d6+8".split(
    " ",
  );

/** Rule 4, from level 1: the die and its flat part. */
export const ADVANTAGE_DICE =
  "d2+0 d2+1 d2+2 d4+2 d4+3 d4+4 d6+4 d6+5 d6+6 d8+6 d8+7 d8+8 d10+8 d10+9 d10+10 d12+10 d12+11 d12+12 2d6+13 2d6+14".split(
    " ",
  );

export const disciplineName = (discipline: string): Text => text(`futurepath.discipline.${discipline}`);
export const categoryName = (category: string): Text => text(`futurepath.category.${category}`);
export const sizeName = (size: string): Text => text(`futurepath.size.${size}`);

/** How many sizes above Medium; negative below it. */
export function sizeStep(size: (typeof SIZES)[number]): number {
  return SIZES.indexOf(size) - SIZES.indexOf("medium");
}

/** Rule 1. */
export function usualDiscipline(category: unknown): Discipline {
  return category === "armor" || category === "hull" ? "structural" : "mechanical";
}
