import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTyped } from "../../../src/domain/typing/fields";
import { MAX_TYPED_LENGTH, readNumber, readPrice, writeNumber } from "../../../src/domain/typing/numbers";
import type { Currency } from "../../../src/model/ports/adapter";

const coin = (id: string, worth: number) => ({ id, label: id, worth });
const METALS: Currency = { main: "gp", coins: [coin("gp", 100), coin("sp", 10), coin("cp", 1)] };
const ONE_COIN: Currency = { main: "omn", coins: [coin("omn", 100), { ...coin("fraction", 1), fraction: true }] };
const SEED = { seed: 7, numRuns: 500 };

describe("readNumber", () => {
  it.each([
    ["12", 12],
    [" 12,50 ", 12.5],
    ["12.5", 12.5],
    ["1,200", 1200],
    ["1 200,50", 1200.5],
    ["1\u00a0200,50", 1200.5],
    ["1\u202f200", 1200],
    ["1.200,50", 1200.5],
    ["1,200.50", 1200.5],
    ["1'200.50", 1200.5],
    ["1.200.300", 1200300],
    ["1,20,000", 120000],
    ["0,125", 0.125],
    ["0.125", 0.125],
    ["1234.567", 1234.567],
    [".5", 0.5],
    ["+3", 3],
    ["−2", -2],
    ["-0", 0],
    ["3E+00", 3],
    ["1.200E+03", 1200],
    ["1,125e0", 1.125],
    ["-2.5E-01", -0.25],
    ["\ufeff１２", 12],
  ])("reads %j as %d", (typed, value) => expect(readNumber(typed)).toBe(value));

  it.each([
    ["", "empty"],
    ["1.200", "ambiguous"],
    ["3-5", "range"],
    ["1,2,3", "notNumber"],
    ["12 34", "notNumber"],
    ["1½", "notNumber"],
    ["10²", "notNumber"],
    ["0x10", "notNumber"],
    [".", "notNumber"],
    ["-", "notNumber"],
    ["9".repeat(20), "tooLarge"],
    ["1E+999", "tooLarge"],
    ["1e2.5", "notNumber"],
    ["1".repeat(MAX_TYPED_LENGTH + 1), "tooLong"],
  ])("refuses %j as %s", (typed, cause) => expect(readNumber(typed)).toMatchObject({ key: `typed.${cause}` }));

  it("offers both readings of an ambiguous number in forms that it accepts", () => {
    expect(readNumber("1.200")).toMatchObject({ values: { whole: "1200", decimal: "1.2" } });
    expect(readNumber("1.125")).toMatchObject({ values: { whole: "1125", decimal: "1.1250" } });
  });

  it("reads back what writeNumber wrote", () => {
    const values = fc.integer({ min: -1e7, max: 1e7 }).map((thousandths) => thousandths / 1000);
    fc.assert(
      fc.property(values, (value) => void expect(readNumber(writeNumber(value))).toBe(value)),
      SEED,
    );
  });
});

describe("readPrice", () => {
  it.each([
    ["1,200 gp", 1200],
    ["12,50", 12.5],
    ["300 GP", 300],
    ["300gp.", 300],
    ["gp 3", 3],
    ["gp 3 sp 5", 3.5],
    ["3 gp 5 sp", 3.5],
    ["3gp, 5sp and 2cp", 3.52],
    ["3 gp 500 cp", 8],
    ["1\u00a0200,50\u00a0gp", 1200.5],
    ["2 gold pieces", 2],
    ["0.1 cp", 0.001],
    ["300,- gp", 300],
    ["5.00E-02", 0.05],
    ["1.2E+03 gp", 1200],
    [0.25, 0.25],
  ])("reads %j as %d gp", (typed, value) => expect(readPrice(typed, METALS)).toBe(value));

  it.each(["$300", "300 omns", "300 €", "Rs.300", "300 credits", "US$ 300.00"])(
    "takes %j for the only coin of a world",
    (typed) => expect(readPrice(typed, ONE_COIN)).toBe(300),
  );

  it.each([
    ["1.200 gp", "ambiguous"],
    ["$300", "unknownCoin"],
    ["300 omns", "unknownCoin"],
    ["10-20 gp", "range"],
    ["10 gp – 20 gp", "range"],
    ["10 to 20", "range"],
    ["-5 gp", "negative"],
    ["gp -5", "negative"],
    ["-$5", "negative"],
    ["(5)", "negative"],
    [-5, "negative"],
    ["3 gp 5", "notPrice"],
    ["1/2 gp", "notPrice"],
    ["5 gp per day", "notPrice"],
    ["varies", "notPrice"],
    [NaN, "notPrice"],
    [Infinity, "tooLarge"],
  ])("refuses %j as %s", (typed, cause) => expect(readPrice(typed, METALS)).toMatchObject({ key: `typed.${cause}` }));

  it.each(["3k", "2 million", "50 cents", "5 sp", "50%", "2d6", "3 crowns 5 marks"])(
    "does not take %j for the only coin",
    (typed) => expect(readPrice(typed, ONE_COIN)).toHaveProperty("key"),
  );

  it("reads prices as many languages format them", () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR");
    fc.assert(
      fc.property(locales, fc.nat(1e10), (locale, cents) => {
        const typed = new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }).format(cents / 100);
        expect(readPrice(typed, ONE_COIN)).toBe(cents / 100);
      }),
      SEED,
    );
  });

  it("gives a price or a cause for any text", () => {
    const typed = fc.string({ unit: fc.constantFrom(..."0159 .,-'$gpsk(") });
    fc.assert(
      fc.property(typed, (sample) => {
        const price = readPrice(sample, METALS);
        return typeof price === "number" ? price >= 0 : price.key.startsWith("typed.");
      }),
      SEED,
    );
  });
});

describe("readTyped", () => {
  const read = (type: "skills" | "bonuses", typed: string) =>
    readTyped({ name: type, label: { key: type }, type, initial: [] }, typed, {
      currency: METALS,
      say: () => "Expert",
    });

  it.each(["Lab 2", "Lab: 2", "Lab = +2", "Lab\u00a02", "Lab + 2"])("reads the skill %j", (typed) =>
    expect(read("skills", typed).value).toEqual([{ name: "Lab", target: 2 }]),
  );

  // With a pattern that backtracks, these would run for hours.
  it.each([" ", ":", "(", "1"])("reads an entry with a million of %j in it", (filler) => {
    const typed = `a${filler.repeat(1e6)}b -2 (expert)`;
    expect(read("bonuses", typed).value).toMatchObject([{ value: -2, expert: true }]);
  });
});
