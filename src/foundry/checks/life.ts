import type { ItemSource } from "../../core/item-source";
import { valueAt } from "../../core/paths";
import { conditionOf } from "../../domain/items/condition";
import { itemData } from "../documents";
import { t } from "../words";
import { expect, type Trial } from "./check";
import { complete, damage, PRICE, smithWithWeapon, type Smith } from "./smith";

// A weapon is made, damaged, repaired and unmade, with the system preparing it at each step.

const MAKING = PRICE / 2;
const MENDING = PRICE / 10;

/** The price on the sheet: the prepared data is read as if it were stored, with nothing of ours to correct it. */
function shownPrice(smith: Smith): number | null | undefined {
  const item = itemData(smith.weapon());
  const source = { ...item.source, system: item.prepared, flags: {}, effects: [] } as ItemSource;
  return smith.env().system.facts({ ...item, source })?.price;
}

/** A coin may be no round part of the main one. */
const rounded = (amount: number | null | undefined): number => Number(amount?.toFixed(6) ?? 0);

function expectState(smith: Smith, spent: number, quality: "normal" | "poor"): void {
  const item = itemData(smith.weapon());
  const found = {
    spent: rounded(smith.spent()),
    name: item.source.name,
    quality: conditionOf(smith.env(), item).values.current,
    price: rounded(shownPrice(smith)),
  };
  const price = quality === "poor" ? smith.wornPrice : PRICE;
  expect(found, { spent: rounded(spent), name: t("check.scratchItem"), quality, price: rounded(price) });
}

/** The stored price field by field, and what else must come back as it was. */
function asWritten(smith: Smith): object {
  const { name, source } = itemData(smith.weapon());
  const paths = Object.keys(smith.env().system.priced(source, PRICE));
  const price = Object.fromEntries(paths.map((path) => [path, valueAt(source, path)]));
  return structuredClone({ shownName: name, price, effects: source.effects });
}

export const LIFE_CHECKS: Record<string, Trial> = {
  async craft(scratch) {
    const smith = await smithWithWeapon(scratch);
    const quantities = smith.weapons().map((item) => smith.env().system.facts(itemData(item))?.quantity);
    expect({ quantities }, { quantities: [1] });
    expectState(smith, MAKING, "normal");
  },
  async damage(scratch) {
    const smith = await smithWithWeapon(scratch);
    await damage(smith);
    expectState(smith, MAKING, "poor");
  },
  async repair(scratch) {
    const smith = await smithWithWeapon(scratch);
    const sound = asWritten(smith);
    await damage(smith);
    await complete(smith, "repair");
    expectState(smith, MAKING + MENDING, "normal");
    expect(asWritten(smith), sound);
  },
  async undo(scratch) {
    const smith = await smithWithWeapon(scratch);
    // Each of the three is two steps: a start and its check, or a prompt and its answer.
    const undoBoth = (): Promise<unknown> => smith.undo().then(smith.undo);
    const sound = asWritten(smith);
    await damage(smith);
    await complete(smith, "repair");
    await undoBoth();
    expectState(smith, MAKING, "poor");
    await undoBoth();
    expectState(smith, MAKING, "normal");
    expect(asWritten(smith), sound);
    await undoBoth();
    expect({ spent: smith.spent(), weapons: smith.weapons().length }, { spent: 0, weapons: 0 });
  },
};
