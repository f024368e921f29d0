import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { expect, it } from "vitest";

const FOLDER = join(import.meta.dirname, "../templates");
const HELPERS = ["if", "unless", "each", "with", "localize", "or", "and", "not", "eq", "ne", "gt", "lt"];

/** The names that Handlebars would look for among the helpers first, where any package may have put one. */
function bareNames(template: string): string[] {
  const names: string[] = [];
  const visitor = new Handlebars.Visitor();
  visitor.PartialStatement = (partial) => visitor.acceptArray(partial.params);
  visitor.PathExpression = ({ original, data }) => {
    const scoped = data || /^(this\b|\.\.\/)/.test(original);
    if (!scoped && !HELPERS.includes(original)) names.push(original);
  };
  visitor.accept(Handlebars.parse(template));
  return names;
}

it("finds a bare name wherever it stands", () => {
  const template = `{{editor}} {{#if a}}{{this.b}}{{../c}}{{@first}}{{else}}{{> part d}}{{/if}} {{#if (or e this.f)}}{{/if}}`;
  expect(bareNames(template)).toEqual(["editor", "a", "d", "e"]);
});

const templates = (readdirSync(FOLDER, { recursive: true }) as string[]).filter((name) => name.endsWith(".hbs"));

it.each(templates)("%s names its context through `this`", (name) => {
  expect(bareNames(readFileSync(join(FOLDER, name), "utf8"))).toEqual([]);
});
