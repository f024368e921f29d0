import { expect, it } from "vitest";
import { createServer } from ".";
import { seatsOn } from "./testing";

it.each([
  ["2d6+3*2", [2, 5], 13],
  ["(1d6 - 1) / 2", [4], 1.5],
  ["3d6kh2", [1, 6, 3], 9],
  ["2d6kl + -1", [4, 2], 1],
  ["{2d6,2d6}kh", [1, 2, 6, 5], 11],
])("rolls %s", async (formula, faces, total) => {
  const [seat] = await seatsOn(createServer(), "gm");
  seat.scriptDice(...faces.map((face): [number, number] => [face, 6]));
  const roll = await new seat.globals.Roll(formula).evaluate();
  expect(roll.total).toBe(total);
  expect(roll.dice.flatMap(({ results }) => results.map(({ result }) => result))).toEqual(faces);
  await expect(roll.evaluate()).rejects.toThrow("already");
});

it("knows a bad formula", async () => {
  const [{ globals }] = await seatsOn(createServer(), "gm");
  expect(["", "2d", "1d6 +", "(1", "two"].filter((text) => globals.Roll.validate(text))).toEqual([]);
});

it.each([
  [13, { rollMode: "blindroll" }],
  [14, { messageMode: "blind" }],
] as const)("shows a blind roll to GMs only on v%i", async (generation, options) => {
  const seats = await seatsOn(createServer({ generation }), "player1", "player2", "gm");
  const { ChatMessage, Roll } = seats[0].globals;
  const roll = await new Roll("1d20").evaluate();
  const message = await ChatMessage.create({ rolls: [roll.toJSON(), JSON.stringify(roll)] }, options);
  expect(message?.rolls.map(({ total }) => total)).toEqual([roll.total, roll.total]);
  expect(seats.map(({ globals }) => globals.game.messages.contents[0]?.isContentVisible)).toEqual([false, false, true]);
});

it("reads the old roll mode as null on v14", async () => {
  const [{ globals }] = await seatsOn(createServer({ generation: 14 }), "gm");
  expect(globals.game.settings.get("core", "rollMode")).toBeNull();
  expect(globals.game.settings.get("core", "messageMode")).toBe("public");
});

it("cleans a notification without escaping it", async () => {
  const [seat] = await seatsOn(createServer(), "gm");
  seat.globals.ui.notifications.warn('1 < 2 <img src=x onerror="x()"> <a href="javascript:x()">a</a>');
  expect(seat.notifications[0]?.message).toBe('1 &lt; 2 <img src="x"> <a>a</a>');
});
