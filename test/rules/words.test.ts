import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Field, Gear, Json, Values, WearEvent } from "../../src/rules";
import { rulesets, settingsFor } from "../../src/rules/registry";
import { jobOf, worker } from "./table";
import { entryAt, flawsIn } from "./words";

const RULES = join(import.meta.dirname, "../../src/rules");

/** Values within a field's limits, small enough to reach most rules. */
function valuesOf(fields: Field[]): fc.Arbitrary<Values> {
  const valueOf = ({ type, initial, options, min = 0, max = 30 }: Field): fc.Arbitrary<Json> => {
    if (options) return fc.constantFrom(...options.map(({ value }) => value));
    if (type === "boolean") return fc.boolean();
    if (type === "text") return fc.constantFrom("", "words");
    const numeric = type === "integer" || type === "money";
    return numeric ? fc.integer({ min: Math.max(0, Math.ceil(min)), max: Math.min(max, 6) }) : fc.constant(initial);
  };
  const entries = fields.filter(({ min = 0 }) => min <= 6).map((field) => [field.name, valueOf(field)]);
  return fc.record(Object.fromEntries(entries), { requiredKeys: [] }) as fc.Arbitrary<Values>;
}

it("has words for every key written out in the rules", () => {
  const keys = (readdirSync(RULES, { recursive: true }) as string[])
    .filter((file) => file.endsWith(".ts"))
    .flatMap(
      (file) =>
        readFileSync(join(RULES, file), "utf8").match(
          /(?<=")(rules|ashen-age|futurepath|assembly|dnd-2024|pathfinder-2e|recipe|forecast)\.[\w.-]+(?=")/g,
        ) ?? [],
    );
  expect(keys.length).toBeGreaterThan(100);
  expect(keys.filter((key) => !entryAt(key))).toEqual([]);
});

describe.each(rulesets())("the words of $id", (ruleset) => {
  const { id, wear, materials } = ruleset;
  const settings = valuesOf(ruleset.settings).map((overrides) => settingsFor(ruleset, overrides));

  it("cover its fields, roles, starters and materials", () => {
    const stocks = materials?.stocks(settingsFor(ruleset)) ?? [];
    const market = stocks.map((stock) => [materials?.name(stock), materials?.markup(stock, settingsFor(ruleset))]);
    expect(flawsIn([ruleset, ruleset.fields(), ruleset.roles({ ruleset: id }), market])).toEqual([]);
  });

  it("cover every quote and refusal", () => {
    const roles = ruleset.roles({ ruleset: id }).map((role) => role.id);
    const member = fc.record({
      role: fc.constantFrom(...(roles.length ? roles : [""])),
      profile: valuesOf(ruleset.profile),
    });
    const situation = fc.record({
      task: fc.constantFrom(...ruleset.tasks),
      given: valuesOf(ruleset.fields()),
      condition: valuesOf(wear?.fields ?? []),
      recipe: fc.constantFrom(undefined, { ingredients: [], tools: [], yield: 1, outputs: [] }),
      crew: fc
        .array(member, { maxLength: roles.length ? 5 : 0 })
        .map((crew) => [worker("Ann"), ...crew.map((rest) => worker("Bo", rest))]),
    });
    const property = fc.property(situation, settings, fc.boolean(), (situation, settings, overrule) => {
      const job = { ...jobOf(id, situation, settings), overrule };
      expect(flawsIn([ruleset.quote(job, settings), ruleset.fields(job)])).toEqual([]);
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});

describe.each(rulesets().filter(({ wear }) => wear))("the wear of $id", (ruleset) => {
  const { wear } = ruleset;
  const settings = valuesOf(ruleset.settings).map((overrides) => settingsFor(ruleset, overrides));

  it("has words for all that can happen", () => {
    const { read, summary, test, resolve, clear, parry, fields } = wear!;
    const kinds = ["fired", "thrown", "used", "glanced", "check", "struck", "aimed"] as const;
    const events = fc.record({ kind: fc.constantFrom(...kinds), damage: fc.nat(20) }) as fc.Arbitrary<WearEvent>;
    const gears: fc.Arbitrary<Gear> = fc.record({
      kind: fc.constantFrom("armour", "melee", "ranged", "thrown", "other"),
      pv: fc.option(fc.nat(4)),
      maxDamage: fc.option(fc.nat(9)),
      magazine: fc.boolean(),
      expendable: fc.boolean(),
      equipped: fc.boolean(),
    });
    const property = fc.property(valuesOf(fields), events, gears, settings, (stored, event, gear, settings) => {
      const condition = read(stored)!;
      const context = { gear, settings, combat: { id: "fight", round: 1 } };
      const called = test(condition, event, context);
      const result = called && resolve(condition, event, { total: 18, dice: [] }, context);
      const said = [
        summary(condition, settings),
        called,
        result,
        clear?.(condition, context),
        parry?.(condition, context),
      ];
      expect(flawsIn(said)).toEqual([]);
      if (result) expect(read(result.condition)).toEqual(result.condition);
    });
    fc.assert(property, { seed: 3, numRuns: 400 });
  });
});
