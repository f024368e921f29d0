import type { SettingField } from "../contract/field";
import { COMMON_SETTINGS, type CommonSettings } from "../kit/common";
import { fieldsOf, flag, HINT, integer, money, type ValuesOf } from "../kit/table";
import { MAX_LEVEL } from "./tables";

const PLACE = { workshopHere: flag(), workshopFee: money(25, { house: true, hint: true }) };

const OPTIONS = { dayHours: integer(8, 8, 10), kitRequired: flag(false, HINT), repairFromBill: flag(false, HINT) };

const HOUSE = {
  teamShare: integer(50, 1, 100, HINT),
  daysPerScar: integer(1, 1, 100, HINT),
  hirelingRank: integer(2, 1, MAX_LEVEL),
  hirelingModifier: integer(0, -20, 20),
  hirelingWage: money(20),
};

export type Settings = ValuesOf<typeof PLACE & typeof OPTIONS & typeof HOUSE> & CommonSettings;

const keyOf = (name: string) => `futurepath.setting.${name}`;

export const SETTINGS: SettingField[] = [
  ...fieldsOf(PLACE, keyOf, { place: true }),
  ...fieldsOf(OPTIONS, keyOf),
  ...fieldsOf(HOUSE, keyOf, { house: true }),
  ...COMMON_SETTINGS,
];
