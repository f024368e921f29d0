import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import language from "../../lang/en.json";
import { Rig } from "../rig";

const ROOT = join(import.meta.dirname, "../..");
const WORDS = language.MAKE_AND_MEND;

function keysOf(table: object, prefix = ""): string[] {
  return Object.entries(table).flatMap(([name, entry]) =>
    typeof entry === "string" || ("one" in entry && "other" in entry)
      ? prefix + name
      : keysOf(entry, `${prefix}${name}.`),
  );
}

const sources = ["src", "templates"]
  .flatMap((top) =>
    (readdirSync(join(ROOT, top), { recursive: true }) as string[]).map((name) => join(ROOT, top, name)),
  )
  .filter((file) => /\.(ts|hbs)$/.test(file))
  .map((file) => readFileSync(file, "utf8"));
const source = sources.join("\n").replaceAll("MAKE_AND_MEND.", "").replaceAll("${LANGUAGE_ROOT}.", "");
const keys = keysOf(WORDS);

it("has words for every key that the source spells out", () => {
  const called = source.matchAll(/(?:\b(?:t|text|refuse|localize)[( ]\s*)["']([\w.-]+)["']/g);
  const dotted = source.matchAll(new RegExp(`["']((?:${Object.keys(WORDS).join("|")})\\.[\\w.-]+)["']`, "g"));
  const used = [...called, ...dotted].map(([, key]) => key);
  expect(used.length).toBeGreaterThan(600);
  expect(used.filter((key) => !keys.includes(key) && !keys.includes(`former.${key}`))).toEqual([]);
});

it("has no words that nothing uses", () => {
  // A key may be built from a template, in which case each part that varies must be named somewhere too.
  const templates = [...source.matchAll(/`((?:[\w.-]+|\$\{[^}`]*\})+)`/g)]
    .map(([, template]) => template)
    .filter((template) => /[a-z]\.|\.[a-z]/.test(template.replace(/\$\{[^}]*\}/g, "")));
  const patterns = templates.map(
    (template) =>
      new RegExp(
        `^${template
          .split(/\$\{[^}]*\}/)
          .map((part) => part.replaceAll(".", "\\."))
          .join("([\\w-]*)")}(?:\\.label|\\.hint)?$`,
      ),
  );
  const isNamed = (part: string) => new RegExp(`\\b${part}\\b`).test(source);
  const isUsed = (key: string) =>
    source.includes(`"${key}"`) ||
    source.includes(`'${key}'`) ||
    patterns.some((pattern) => pattern.exec(key)?.slice(1).every(isNamed));
  // Tools and skills go by the game system's own ids, which the source need not name.
  // Former words are used by what earlier releases stored.
  expect(keys.filter((key) => !isUsed(key) && !/^(systems\.names|former)\./.test(key))).toEqual([]);
});

it("keeps English out of the templates", () => {
  const templates = sources.filter((file) => file.includes("{{"));
  const markup = templates.filter((file) => !file.includes("import ")).join("");
  expect(
    markup
      .replace(/\{\{[^}]*\}\}/g, "")
      .replace(/<[^>]*>/g, "")
      .match(/\p{L}+/gu),
  ).toBeNull();
});

it("says plurals, numbers, money and time, and leaves users' braces alone", async () => {
  const { say } = await new Rig().join("gm");
  const tally = (count: number) => say({ key: "project.tally", values: { count } });
  expect([tally(1), tally(1200)]).toEqual(["1 check made", "1,200 checks made"]);
  expect([1234.56, 0.002, 0].map((money) => say({ money }))).toEqual(["1,234 gp 5 sp 6 cp", "0.2 cp", "0 gp"]);
  expect([say({ minutes: 90 }), say({ minutes: 1500, day: 600 }), say({ percent: 99.99 })]).toEqual([
    "1 hour 30 minutes",
    "2.5 working days",
    "> 99.9%",
  ]);
  expect(say({ key: "project.handedOver", values: { to: "{from}", from: "$&" } })).toBe(
    "The GM hands the project from $& to {from}, whose own skill and bonuses now count.",
  );
});

it("says one coin of a system that names none", async () => {
  const { say } = await new Rig({ system: "worldbuilding", world: { settings: {} } }).join("gm");
  expect([1, 2].map((money) => say({ money }))).toEqual(["1 coin", "2 coins"]);
});
