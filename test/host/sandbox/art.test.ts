import { expect, it } from "vitest";
import { ART_WORDS, pictureFor } from "./art";

it("has an icon for every word that it knows", () => {
  const pictures = ART_WORDS.map((word) => pictureFor(`icons/${word}.webp`));
  expect(new Set(pictures).size).toBeGreaterThan(50);
});

it("goes by a file's name before its folders", () => {
  expect(pictureFor("icons/weapons/swords/dagger-red.webp")).toBe(pictureFor("dagger.png"));
  expect(pictureFor("icons/weapons/swords/claymore.webp")).toBe(pictureFor("sword.png"));
  expect(pictureFor("dagger.png")).not.toBe(pictureFor("sword.png"));
});
