import { expect, it } from "vitest";
import type { Env } from "../../src/model/ports/env";
import type { ItemData, UserData } from "../../src/model/ports/world";
import { firstLineOf } from "../../src/queries/craft/description";
import { description as describeItem } from "../../src/systems/common/read";

function lineOf(description: unknown, { sees = true, disguise = false } = {}): string {
  const env = {
    world: { sees: () => sees },
    system: { facts: () => ({ disguise }), description: describeItem },
  } as unknown as Env;
  return firstLineOf(env, { id: "player" } as UserData, { source: { system: { description } } } as unknown as ItemData);
}

it.each([
  ["<p></p><p>Salt &amp; <em>iron</em>.</p><p>More.</p>", "Salt & iron."],
  ["<p>It cuts. It also does a great many other things, all of them well.</p>", "It cuts."],
  ["One two three four five six seven eight nine ten, eleven.", "One two three four five six seven eight nine ten…"],
  ["<p>Casts @UUID[Compendium.a.b.Item.c]{Light} at will.</p>", "Casts Light at will."],
  ["<p>It deals [[/damage 2d6 fire]] damage.</p>", "It deals…"],
  ["<p>@Embed[Compendium.a.b.Item.c]</p>", ""],
  ['<section class="secret"><p>It is cursed.</p></section><p>A ring.</p>', ""],
  ['<p>A ring<span data-visibility="gm"> of doom</span></p>', "A ring"],
])("takes the first line of %s", (value, line) => {
  expect([lineOf({ value }), lineOf(value)]).toEqual([line, line]);
});

it("gives nothing of an item that is unidentified, or whose sheet the user cannot open", () => {
  expect([lineOf("A ring.", { disguise: true }), lineOf("A ring.", { sees: false })]).toEqual(["", ""]);
});
