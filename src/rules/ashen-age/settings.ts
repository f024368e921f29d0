import type { SettingField } from "../contract/field";
import { COMMON_SETTINGS, type CommonSettings } from "../kit/common";
import { fieldsOf, flag, HINT, integer, money, row, type ValuesOf } from "../kit/table";
import type { Quality } from "./quality";

export const MAX_ML = 20;

const factor = row<number>("number", 1, { min: 0.01, max: 1000 });
const adjustment = (initial: number) => integer(initial, -20, 20);

const PLACE = {
  commonMl: integer(1, 1, MAX_ML, { house: true, hint: true }),
  highestMl: integer(1, 1, MAX_ML, { house: true, hint: true, notBelow: "commonMl" }),
  partsOnSale: flag(true, { hint: true, inWilds: false }),
  canScrounge: flag(true),
  workshopHere: flag(),
};

const OPTIONS = { parry: flag(false, HINT), poolPath: row<string>("text", "", { hint: true, writtenPath: true }) };

const HOUSE = {
  omn: money(1, { min: 1e-4, hint: true }),
  poorFactor: factor,
  normalFactor: factor,
  fineFactor: factor,
  excellentFactor: factor,
  masterworkFactor: factor,
  dieFaces: integer(6, 2, 20),
  criticalMargin: integer(8, 1, 100),
  targetBase: integer(10, 0, 100, HINT),
  assistBonus: integer(1, 0, 10),
  maxHelpers: integer(3, 0, 20),
  unmarkedMl: integer(1, 1, MAX_ML),
  markup: integer(25, 0, 1000, HINT),
  partsWeight: row<number>("number", 0.1, { min: 0, max: 1000, hint: true }),
  scroungeLimit: money(25, HINT),
  improvisedWorth: row<number>("number", 2, { min: 0, max: 1000, hint: true }),
  scroungedWorth: integer(0, 0, 100),
  reliabilityRoll: row<string>("formula", "3d6"),
  reliabilityScore: integer(14, 0, 100),
  improvisedReliability: adjustment(-2),
  poorReliability: adjustment(-1),
  normalReliability: adjustment(0),
  fineReliability: adjustment(1),
  excellentReliability: adjustment(2),
  masterworkReliability: adjustment(3),
  recoil: row<string>("formula", "2d6", HINT),
  poolSize: integer(3, 1, 100),
  poolRefill: flag(true),
  locations: row("words", ["head", "torso", "arms", "legs"], { min: 1 }),
};

export type Settings = ValuesOf<typeof PLACE & typeof OPTIONS & typeof HOUSE> & CommonSettings;

const keyOf = (name: string) => `ashen-age.setting.${name}`;

export const SETTINGS: SettingField[] = [
  ...fieldsOf(PLACE, keyOf, { place: true }),
  ...fieldsOf(OPTIONS, keyOf),
  ...fieldsOf(HOUSE, keyOf, { house: true }),
  ...COMMON_SETTINGS,
];

/** Rule 2. */
export function priceFactor(quality: Quality, settings: Settings): number {
  return quality === "improvised" ? 1 / 4 : settings[`${quality}Factor`];
}
