import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import manifest from "../../module.json";
import { readMinutes, writeMinutes } from "../../src/domain/typing/times";
import { SKILL_NAMES } from "../../src/systems/common/skill-names";
import { merge } from "../host/common/merge";
import { itemUuid, Rig, WREN } from "../rig";
import { importText } from "../rig/recipes";
import { finish, itemsNamed, start } from "../rig/steps";

const fileOf = (lang: string) => JSON.parse(readFileSync(new URL(`../../lang/${lang}.json`, import.meta.url), "utf8"));
const flat = (table: object, prefix = ""): [string, string][] =>
  Object.entries(table).flatMap(([key, entry]) =>
    typeof entry === "string" ? [[prefix + key, entry]] : flat(entry, `${prefix}${key}.`),
  );
const placeholders = (words: string) => [...new Set(words.match(/\{\w+\}/g))].sort().join();
const english = new Map(flat(fileOf("en")));
const LANGUAGES = manifest.languages.map(({ lang }) => lang);

async function seatIn(lang: string) {
  const rig = new Rig({ lang, language: merge(fileOf("en"), fileOf(lang)) });
  return { rig, gm: await rig.join("gm") };
}

describe.each(LANGUAGES)("the language %s", (lang) => {
  const entries = flat(fileOf(lang));

  it("has only known keys", () => {
    expect(entries.map(([key]) => key).filter((key) => !english.has(key))).toEqual([]);
  });

  it("has the same placeholders as English", () => {
    expect(entries.filter(([key, words]) => placeholders(words) !== placeholders(english.get(key) ?? ""))).toEqual([]);
  });

  it("has its names of skills in the table that all clients read", () => {
    const { names } = fileOf(lang).MAKE_AND_MEND.systems;
    expect(Object.keys(SKILL_NAMES).filter((id) => !SKILL_NAMES[id].split("|").includes(names[id]))).toEqual([]);
  });

  it("reads the times that it writes, and crafts", async () => {
    const { rig, gm } = await seatIn(lang);
    const times = [1, 30, 60, 120, 480, 1440];
    expect(times.map((minutes) => readMinutes(writeMinutes(minutes, gm.say), gm.say))).toEqual(times);
    await finish(gm, WREN, await start(gm, WREN, "Ferry Sword"));
    expect(itemsNamed(gm, WREN, "Ferry Sword")).toHaveLength(1);
    expect(rig.errors).toEqual([]);
  });
});

it("writes numbers as the language does, and falls back to English", async () => {
  const { gm } = await seatIn("de");
  expect(gm.say(1234.5)).toBe("1.234,5");
  expect(gm.say({ key: "downtime.paused" })).toBe("Paused for a decision");
});

it.each([
  ["de", "en"],
  ["en", "de"],
])("finds in %s a skill that was stored in %s", async (reader, writer) => {
  const { rig, gm } = await seatIn(reader);
  const chanceWith = async (skill: string) => {
    await importText(rig, gm, `name,ruleset,cost,skill,dc\nMarsh Bow,recipe,1,${skill},15`);
    return gm.api.forecast(gm.api.jobFor(WREN, itemUuid("Marsh Bow"))).finish;
  };
  const nameIn = (lang: string) => fileOf(lang).MAKE_AND_MEND.systems.names.tinker;
  expect(await chanceWith(nameIn(writer))).toBe(await chanceWith(nameIn(reader)));
  expect(await chanceWith(nameIn(writer))).toBeGreaterThan(await chanceWith("Juggling"));
});
