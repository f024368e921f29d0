import { describe, expect, it } from "vitest";
import { daysLeft, downtimeOf } from "../../../src/domain/crafters/calendar";
import { cancelPrice } from "../../../src/domain/projects/cancel";
import { asksOf, projectOf as storedProject } from "../../../src/domain/projects/read";
import { idFor } from "../../host";
import { worldItem } from "../../host/testing";
import { BRAM, ISOLDE, itemUuid, ODO, STASH, WREN, type Player } from "../../rig";
import { campaign, needOf, saveBlueprint, setQuality } from "../../rig/campaign";
import {
  actorAt,
  asSeen,
  cardsOf,
  configure,
  countOf,
  itemsNamed,
  parts,
  projectOf,
  rule,
  start,
  stockOf,
  wealthOf,
  work,
} from "../../rig/steps";

const stored = (seat: Player, id: string, lead = WREN) => storedProject(seat.liveEnv().world.actor(lead)!, id);
const promised = (seat: Player, id: string) => cancelPrice(seat.liveEnv(), WREN, stored(seat, id));

describe("a start that waits", () => {
  it("asks its player again when it would buy more than it showed", async () => {
    const { gm, player1, player2 } = await campaign();
    await gm.do("give", WREN, { material: parts(), worth: 7.5 });
    const project = await start(player1, WREN, "Riveted Mail", { crew: [{ uuid: ISOLDE }], agreed: { pays: 30 } });
    await start(player1, WREN, "Ferry Sword");
    const before = wealthOf(gm, WREN);
    await player2.do("consent", WREN, { project, member: ISOLDE, agree: true });
    expect([projectOf(gm, WREN, project).status, wealthOf(gm, WREN)]).toEqual(["awaiting-approval", before]);
    expect(cardsOf(player1).at(-1)).toContain("It now costs 37 gp 5 sp, not 30 gp.");
    await expect(player1.do("proceed", WREN, { project, agreed: { pays: 30 } })).rejects.toThrow("It now costs");
    await player1.do("proceed", WREN, { project, agreed: { pays: 37.5 } });
    expect([projectOf(gm, WREN, project).status, before - wealthOf(gm, WREN)]).toEqual(["active", 3750]);
  });

  it.each([
    [{ price: 500 }, "awaiting-approval", 0],
    [{ quality: "poor" }, "awaiting-approval", 0],
    [{ price: 100 }, "active", 5000],
  ])("after the GM changes %o is %s", async (given, status, paid) => {
    const { gm, player1 } = await campaign();
    const id = await start(player1, WREN, "Ferry Sword", { given: { price: 200 } });
    const before = wealthOf(gm, WREN);
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, id), given });
    expect([projectOf(gm, WREN, id).status, before - wealthOf(gm, WREN)]).toEqual([status, paid]);
  });
});

describe("a button's figures bind", () => {
  it("a start, when the price or the blueprint has changed since the dialog was drawn", async () => {
    const { gm, player1 } = await campaign();
    const agreed = { pays: 7.5, materials: 7.5, ingredients: 0, fees: 0, items: 1 };
    await saveBlueprint(gm, worldItem(gm, "Ferry Sword"), {
      fields: { price: 20 },
      ingredients: [needOf("Copper Ingot")],
    });
    await expect(start(player1, WREN, "Ferry Sword", { agreed })).rejects.toThrow(
      /costs 10 gp, not 7 gp 5 sp.*uses up 1 ingredients, not 0/,
    );
    expect(gm.api.projects(WREN)).toEqual([]);
  });

  it("a purchase, when the markup has risen", async () => {
    const { gm, player1 } = await campaign();
    await player1.do("addToShoppingList", WREN, { item: itemUuid("Ferry Sword") });
    await configure(gm, "rules:ashen-age", { highestMl: 2, unmarkedMl: 2 });
    await expect(player1.do("buy", WREN, { material: parts(2), worth: 10, agreed: { pays: 10 } })).rejects.toThrow(
      "12 gp 5 sp, not 10 gp",
    );
    await expect(player1.do("buyAll", WREN, { agreed: { pays: 7.5 } })).rejects.toThrow("It now costs");
    expect(stockOf(gm, WREN)).toBe(0);
  });

  it("a cancellation, when a roll was made while it was open", async () => {
    const { gm, player1 } = await campaign();
    const project = await start(player1, WREN, "Clockwork Pistol");
    const agreed = promised(player1, project);
    await rule(gm, WREN, project, "failure");
    await expect(player1.do("cancel", WREN, { project, agreed })).rejects.toThrow("It now gives 75 gp, not 150 gp");
    await player1.do("cancel", WREN, { project, agreed: promised(player1, project) });
    expect(stockOf(gm, WREN)).toBe(75);
  });

  it("a salvage, when the item has been damaged since", async () => {
    const { gm, player1 } = await campaign();
    const [pistol] = itemsNamed(gm, WREN, "Clockwork Pistol");
    await setQuality(gm, pistol, { current: "improvised" });
    await expect(player1.do("salvage", WREN, { item: pistol.id, count: 1, agreed: { receives: 75 } })).rejects.toThrow(
      "not 75 gp",
    );
  });
});

it.each([
  [0, 0, 0],
  [100, 0, 100],
  [100, 1, 25],
])(
  "promises of a forced start that holds %i gp, after %i checks, the %i gp that come back",
  async (held, checks, back) => {
    const { gm } = await campaign();
    if (held) await gm.do("give", WREN, { material: parts(), worth: held });
    const project = await start(gm, WREN, "Clockwork Pistol", { buyMissing: false, overrule: true });
    if (checks) await rule(gm, WREN, project, "failure");
    const { receives } = promised(gm, project);
    await gm.do("cancel", WREN, { project });
    expect([receives, stockOf(gm, WREN)]).toEqual([back, back]);
  },
);

describe("a team that the purse cannot keep", () => {
  it("is warned of, works the days that are covered, and can be dismissed", async () => {
    const { gm, player1 } = await campaign();
    await actorAt(gm, WREN).update({ "system.currency": { gp: 370, sp: 0, cp: 0 } });
    const project = await start(gm, WREN, "Ship Hull", { given: { help: "shifts", hirelings: 2 } });
    expect(cardsOf(gm).at(-1)).toContain("Wages and fees come to 1,530 gp, and the purse will hold 370 gp.");
    for (let rolls = 0; rolls < 3; rolls++) await rule(gm, WREN, project, "success");
    await work(player1, WREN, project, { checks: 500 });
    expect([wealthOf(gm, WREN), projectOf(gm, WREN, project).minutes]).toEqual([1000, 8 * 480]);
    await expect(work(player1, WREN, project)).rejects.toThrow("cannot pay 45 gp");
    await player1.do("amend", WREN, { project, crew: [], given: { hirelings: 0 } });
    await work(player1, WREN, project);
    expect(wealthOf(gm, WREN)).toBe(0);
  });
});

it("keeps each roll with its person when a member leaves in mid-round", async () => {
  const { gm, player2 } = await campaign();
  const crew = [{ uuid: ISOLDE }, { uuid: ODO }];
  const project = await start(gm, WREN, "Ship Hull", { crew, given: { help: "divide", hirelings: 1 } });
  const owed = () => asksOf(stored(gm, project)).map(({ who }) => who);
  const token = (who: number) => projectOf(gm, WREN, project).asks[owed().indexOf(who)].id;
  for (const who of [0, 2]) await gm.do("work", WREN, { project, ask: token(who), entered: { outcome: "success" } });
  await player2.do("consent", WREN, { project, member: ISOLDE, agree: false });
  // The lead rolls for Isolde, Odo at place 1 has rolled, and the hireling is now at place 2.
  expect(owed()).toEqual([0, 2]);
});

it("goes by the character's own goods while no GM is online", async () => {
  const { gm, player1 } = await campaign();
  await gm.do("give", STASH, { material: parts(), worth: 100 });
  gm.disconnect();
  const before = wealthOf(player1, WREN);
  const id = await start(player1, WREN, "Ferry Sword");
  expect([projectOf(player1, WREN, id).status, stockOf(player1, STASH), before - wealthOf(player1, WREN)]).toEqual([
    "active",
    45_100,
    750,
  ]);
});

it("falls back on the party when the named stash is deleted", async () => {
  const { gm, player1 } = await campaign();
  await gm.do("give", STASH, { material: parts(), worth: 100 });
  await configure(gm, "world", { stash: ODO });
  await actorAt(gm, ODO).delete();
  await start(player1, WREN, "Ferry Sword", { buyMissing: false });
  expect(stockOf(gm, STASH)).toBe(45_092.5);
});

it("refuses to salvage the units that are under repair", async () => {
  const { gm, player1 } = await campaign();
  const [daggers] = itemsNamed(gm, WREN, "Balanced Dagger");
  await setQuality(gm, daggers, { current: "poor" });
  await start(player1, WREN, null, { item: daggers.uuid, task: "repair" });
  await expect(player1.do("salvage", WREN, { item: idFor("Balanced Dagger"), count: 3 })).rejects.toThrow(
    "cancel Balanced Dagger (repair) first",
  );
  await player1.do("salvage", WREN, { item: daggers.id, count: 2 });
  expect(countOf(gm, WREN, "Balanced Dagger")).toBe(1);
});

describe("an Assembly project", () => {
  async function arm(given = {}) {
    const table = await campaign();
    return { ...table, project: await start(table.gm, WREN, "Robotic Arm", { given }) };
  }

  it("keeps a waiting request through a second save of its crew, until it is withdrawn", async () => {
    const { gm, player1, project } = await arm();
    await player1.do("amend", WREN, { project, crew: [], given: { tools: "good" } });
    await player1.do("amend", WREN, { project, crew: [{ uuid: BRAM }] });
    await gm.do("amend", WREN, { project, crew: [] });
    expect([stored(gm, project).asked, stored(gm, project).requests.length]).toEqual([{ tools: "good" }, 1]);
    await player1.do("withdraw", WREN, asSeen(player1, WREN, project));
    expect(stored(gm, project)).toMatchObject({ asked: {}, requests: [], phase: "active" });
  });

  it("gives back the days of the checks that the GM's change made needless", async () => {
    const { gm, player1, project } = await arm({ wr: 2, term: "mid", dr: 100 });
    await gm.do("grantTime", null, { days: 10, actors: [WREN] });
    await work(player1, WREN, project, { checks: 5 });
    const left = () => daysLeft(gm.liveEnv(), downtimeOf(gm.liveEnv())!, WREN);
    expect(left()).toBe(5);
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, project), outcomes: ["exemplary"] });
    expect([projectOf(gm, WREN, project).status, left()]).toEqual(["finished", 9]);
  });

  it("stays trusted when it is handed over", async () => {
    const { gm, player1, project } = await arm();
    await gm.do("trust", WREN, { project, trusted: true });
    await gm.do("handOver", WREN, { project, to: BRAM });
    await work(player1, BRAM, project);
    expect(projectOf(gm, BRAM, project)).toMatchObject({ status: "active", checks: 1 });
  });

  it("refuses a total that the dice cannot give, and lets a typed one be withdrawn but not a rolled one", async () => {
    const { gm, player1, player2, project } = await arm();
    await expect(work(player1, WREN, project, { entered: { total: 99 } })).rejects.toThrow("cannot give 99");
    await work(player1, WREN, project, { entered: { total: 12 } });
    await expect(player2.do("withdraw", WREN, asSeen(gm, WREN, project))).rejects.toThrow("Someone else");
    await player1.do("withdraw", WREN, asSeen(gm, WREN, project));
    await work(player1, WREN, project);
    await expect(player1.do("withdraw", WREN, asSeen(gm, WREN, project))).rejects.toThrow("waiting for an answer");
  });
});

describe("bad choices", () => {
  const deep = Array.from({ length: 20_000 }).reduce<object>((inner) => ({ inner }), {});

  it.each([
    ["helpers as text", { with: "x" }, "The list of helpers (“with”) cannot be “x”."],
    ["a helper that is null", { with: [null] }, "The list of helpers (“with”) cannot be a list of that kind."],
    ["no choices", null, "The choices cannot be empty."],
    ["a null name", { name: null }, "The name cannot be empty."],
    ["a price that is no number", { price: NaN }, "Price cannot be something that is not a number."],
    ["a deep value", { skills: deep }, "Skills cannot be an object of that kind."],
  ])("(%s) are refused by name", async (_, choices, message) => {
    const { rig, player1 } = await campaign();
    const sword = itemUuid("Ferry Sword");
    expect(() => player1.api.jobFor(WREN, sword, choices as never)).toThrow(message);
    await expect(rig.clock.settle(player1.api.craft(WREN, sword, choices as never))).rejects.toThrow(message);
  });

  it("in a bare job are among a quote's reasons", async () => {
    const { api } = (await campaign()).player1;
    for (const fields of [{ price: NaN }, { price: 1, skills: deep }, { price: 1, team: deep }]) {
      const job = { ruleset: "ashen-age", ...fields } as never;
      expect([api.quote(job).ok, api.forecast(job).ok]).toEqual([false, false]);
    }
  });

  it("in other calls name their field too", async () => {
    const { rig, player1 } = await campaign();
    const salvage = player1.api.salvage(itemUuid("Balanced Dagger", WREN), 1.5);
    await expect(rig.clock.settle(salvage)).rejects.toThrow("The count cannot be 1.5.");
  });
});
