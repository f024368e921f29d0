import { describe, expect, it } from "vitest";
import { projectOf as storedProject } from "../../src/domain/projects/read";
import { pathFields } from "../../src/domain/settings/configure";
import { checkOdds, drawAsk, naturalOf, type Effect, type Ruleset, type Situation } from "../../src/rules";
import { registerRuleset } from "../../src/rules/registry";
import { ID, itemUuid, Rig, WREN, type Player } from "../rig";
import { drop, needOf, saveBlueprint } from "../rig/campaign";
import { asSeen, cardsOf, configure, countOf, itemsNamed, projectOf, rule, start, undo, work } from "../rig/steps";

const say = (text: string) => ({ key: "plain", values: { text } });
const SWORD = { uuid: itemUuid("Ferry Sword"), name: "Ferry Sword" };
const ASK = { id: "try", who: 0, workers: [0], minutes: 0, label: say("Try") };
const OUTCOMES = ["success", "failure", "natural"].map((id) => ({ id, label: say(id), tone: "good" as const }));
const FINISHED: Effect = { kind: "end", status: "finished" };

function judged(total: number, natural: number | undefined) {
  if (natural === 20) return { id: "natural" };
  return { id: total >= 15 ? "success" : "failure" };
}

/** One check, at no cost. Its job is all that it was told, and `effects` says what each answer does. */
function trial(effects: Record<string, Effect[]> = {}, changes: Partial<Ruleset> = {}): Ruleset {
  return {
    id: "trial",
    name: say("Trial"),
    tasks: ["craft"],
    needsItem: true,
    approval: "never",
    settings: [],
    profile: [],
    starters: [],
    fields: () => [
      { name: "quantity", label: say("Quantity"), type: "integer", initial: 1, from: "choice", amend: true },
    ],
    roles: () => [],
    jobFor: ({ task, coin, subject, crew: [lead], recipe, given }: Situation) =>
      JSON.parse(
        JSON.stringify({
          ...{ ruleset: "trial", task, coin, quantity: given.quantity ?? 1, recipe },
          ...{ item: subject?.facts, worker: lead?.facts, formula: lead?.talents[0]?.formula ?? "1d20" },
        }),
      ),
    quote: (job) => ({
      ...{ ok: true, materials: 0, needs: "coins", fees: 0, duration: { value: 0, unit: "minutes" }, checks: 1 },
      ...{ difficulty: 15, difficultyLabel: say("15"), quantity: Number(job.quantity) },
      ...{ lines: [], warnings: [], requests: [] },
    }),
    dayMinutes: () => 480,
    start: () => 0,
    readState: (stored) => stored as number,
    progress: () => ({ done: 0, label: say("In progress") }),
    asks: (_state, { formula }) => [
      { ...ASK, kind: "roll", formula: String(formula), against: 15, under: false, outcomes: OUTCOMES, notes: [] },
    ],
    judge: (_state, _ask, rolled) => judged(rolled.total, naturalOf(rolled)),
    odds: (_state, { formula }) => checkOdds(formula, judged),
    step: (state, input) => ({ state, effects: effects[input.kind === "roll" ? input.outcome.id : input.kind] ?? [] }),
    ...changes,
  };
}

async function seat(rig: Rig, name: string, ruleset: Ruleset, adapt = (_system) => ({})): Promise<Player> {
  const player = await rig.join(name, undefined, ({ globals }) =>
    globals.Hooks.once(`${ID}.init`, (api) => api.registerRuleset(ruleset)),
  );
  const { system } = player.liveEnv();
  player.api.registerSystem({ ...system, ...adapt(system) });
  return player;
}

// The tests read projects with their own copy of the registry.
registerRuleset(trial());

const gmWith = (ruleset: Ruleset, adapt?) => seat(new Rig(), "gm", ruleset, adapt);
const begin = (player: Player, given = {}) => start(player, WREN, SWORD.name, { ruleset: "trial", given });
const jobOf = (gm: Player, item = SWORD.uuid) => gm.api.jobFor(WREN, item, { ruleset: "trial" });
const stored = (gm: Player, id: string) => storedProject(gm.liveEnv().world.actor(WREN)!, id);

describe("named facts", () => {
  const needy = trial({}, { needsFacts: { item: ["level"], worker: ["margin"] } });
  const giving = () => ({
    namedFacts: {
      item: { level: (item) => item.source.name.length, unasked: () => 1 },
      worker: { margin: (actor, item, { level }) => `${actor.name} ${item.source.name} ${level}` },
    },
  });

  it("reach the ruleset that asks for them, and again when the job is revised", async () => {
    const gm = await gmWith(needy, giving);
    const told = [{ level: 11 }, { margin: "Wren Tallow Ferry Sword 11" }];
    expect([jobOf(gm).item, jobOf(gm).worker]).toEqual(told);
    await configure(gm, "world", { ruleset: "trial" });
    const project = await begin(gm);
    await gm.do("amend", WREN, { project, given: { quantity: 2 }, crew: [] });
    const { job } = stored(gm, project);
    expect([job.item, job.worker, job.quantity]).toEqual([...told, 2]);
  });

  it("must all exist for it to be offered", async () => {
    const gm = await gmWith(needy, () => ({ namedFacts: { item: giving().namedFacts.item } }));
    await expect(begin(gm)).rejects.toThrow("Trial cannot be used in this game system.");
    expect(() => jobOf(gm)).toThrow("Trial cannot be used");
    await expect(configure(gm, "world", { ruleset: "trial" })).rejects.toThrow("Ashen Age");
    await expect(saveBlueprint(gm, SWORD, { ruleset: "trial" })).rejects.toThrow("Trial cannot be used");
  });
});

it("rolls the system's own check, and forecasts it", async () => {
  const ruleset = trial({ success: [FINISHED], natural: [FINISHED], failure: [{ kind: "end", status: "ruined" }] });
  const gm = await gmWith(ruleset, (system) => ({
    talentFor: (...asked) => ({ ...system.talentFor(...asked), formula: "2d20kh + 4" }),
  }));
  expect(gm.api.forecast(jobOf(gm))).toMatchObject({ finish: expect.closeTo(0.75, 12) });
  const project = await begin(gm);
  gm.scriptDice([2, 20], [11, 20]);
  await work(gm, WREN, project);
  expect(projectOf(gm, WREN, project).status).toBe("finished");
});

describe("a recipe", () => {
  const output = (name: string, count: number, role: string) => ({ uuid: itemUuid(name), name, count, role });
  const RECIPE = {
    ingredients: [needOf("Reed Arrows", 4)],
    tools: [],
    yield: 2,
    outputs: [output("Clockwork Pistol", 3, "by-product"), output("Pulse Carbine", 1, "failure")],
  };
  const cooking = trial({
    success: [{ kind: "deliver", condition: {} }, FINISHED],
    failure: [
      { kind: "deliver", condition: {}, outputs: [{ output: 1, count: 5 }] },
      { kind: "end", status: "ruined", ingredientsBack: 0.5 },
    ],
    cancel: [{ kind: "end", status: "cancelled", ingredientsBack: 0.25 }],
  });

  async function kitchen() {
    const gm = await gmWith(cooking);
    await saveBlueprint(gm, SWORD, RECIPE);
    const arrows = await drop(gm, "Reed Arrows", WREN);
    await arrows.update({ "system.quantity": 20 });
    const counts = () =>
      ["Reed Arrows", SWORD.name, "Clockwork Pistol", "Pulse Carbine"].map((name) => countOf(gm, WREN, name));
    const before = counts();
    return { gm, gained: () => counts().map((count, place) => count - before[place]!) };
  }

  it("is shown to the ruleset, where there is a blueprint", async () => {
    const { gm } = await kitchen();
    expect(jobOf(gm).recipe).toEqual(RECIPE);
    expect(jobOf(gm, itemUuid("Reed Arrows")).recipe).toBeUndefined();
  });

  it("gives its by-products for each order, from the project's own copies, under undo", async () => {
    const { gm, gained } = await kitchen();
    const project = await begin(gm, { quantity: 2 });
    await gm.globals.fromUuidSync(itemUuid("Clockwork Pistol")).delete();
    await rule(gm, WREN, project, "success");
    expect(gained()).toEqual([-8, 4, 6, 0]);
    await undo(gm, WREN);
    expect(gained()).toEqual([-8, 0, 0, 0]);
    await expect(begin(gm)).rejects.toThrow("also makes Clockwork Pistol, which no longer exists");
  });

  it("gives the outputs and the share of the ingredients that the ruleset names", async () => {
    const { gm, gained } = await kitchen();
    await rule(gm, WREN, await begin(gm), "failure");
    expect(gained()).toEqual([-2, 0, 0, 5]);
  });

  it("gives back on cancelling what the button said", async () => {
    const { gm, gained } = await kitchen();
    const project = await begin(gm);
    await expect(gm.do("cancel", WREN, { project, agreed: { items: 2 } })).rejects.toThrow();
    await gm.do("cancel", WREN, { project, agreed: { items: 1 } });
    expect(gained()).toEqual([-3, 0, 0, 0]);
  });
});

describe("a draw", () => {
  const rows = [
    { id: "find", label: say("A carbine"), weight: 3 },
    { id: "end", label: say("Nightfall"), weight: 1 },
  ];
  const find: Effect[] = [
    { kind: "deliver", condition: {}, outputs: [{ output: 0, count: 2 }] },
    { kind: "note", text: say("Found one") },
  ];
  const foraging = (changes = {}) => trial({ find, end: [FINISHED] }, { asks: () => [drawAsk(ASK, rows)], ...changes });
  const outputs = [{ uuid: itemUuid("Pulse Carbine"), name: "Pulse Carbine", count: 1 }];

  it("is forecast by its weights, and its finds share a stack", async () => {
    const gm = await gmWith(foraging());
    await saveBlueprint(gm, SWORD, { outputs });
    expect(gm.api.forecast(jobOf(gm))).toMatchObject({ expectedOutputs: { 0: expect.closeTo(6, 6) } });
    const before = [itemsNamed(gm, WREN, "Pulse Carbine").length, countOf(gm, WREN, "Pulse Carbine")];
    const project = await begin(gm);
    gm.scriptDice([1, 4], [3, 4], [4, 4]);
    await work(gm, WREN, project, { checks: 10 });
    expect(itemsNamed(gm, WREN, "Pulse Carbine")).toHaveLength(before[0]! + 1);
    expect(countOf(gm, WREN, "Pulse Carbine")).toBe(before[1]! + 4);
    expect(projectOf(gm, WREN, project).status).toBe("finished");
  });

  it("waits for approval, where the GM may pick another row", async () => {
    const rig = new Rig();
    const ruleset = foraging({ approval: "every" });
    const gm = await seat(rig, "gm", ruleset);
    const player = await seat(rig, "player1", ruleset);
    const project = await begin(gm);
    await expect(work(gm, WREN, project, { entered: { total: 5 } })).rejects.toThrow("1d4");
    gm.scriptDice([2, 4]);
    await work(player, WREN, project);
    expect(stored(gm, project)).toMatchObject({ pending: { results: [{ outcome: { id: "find" }, total: 2 }] } });
    await gm.do("approve", WREN, { ...asSeen(gm, WREN, project), outcomes: ["end"] });
    expect(projectOf(gm, WREN, project).status).toBe("finished");
  });

  it.each([[[]], [[0]], [[1.5]], [[1e6, 1]]])("refuses the weights %j", (weights) => {
    const weighted = weights.map((weight) => ({ ...rows[0]!, weight }));
    expect(() => drawAsk(ASK, weighted)).toThrow("rules.badRows");
  });
});

it("replaces a note by its topic, and never by its language key", async () => {
  const note = (words: string, topic?: string): Effect => ({ kind: "note", text: say(words), topic });
  const notes = [note("Smoke."), note("Sparks."), note("Two left.", "left"), note("One left.", "left")];
  const gm = await gmWith(trial({ failure: notes }));
  await rule(gm, WREN, await begin(gm), "failure");
  expect(cardsOf(gm).at(-1)).toMatch(/Smoke\.\s*Sparks\.\s*One left\./);
  expect(cardsOf(gm).at(-1)).not.toContain("Two left.");
});

it("knows a data path by its field, and not by its name", async () => {
  const field = { label: say("Setting"), type: "text" as const, initial: "" };
  const settings = [
    { ...field, name: "warPath" },
    { ...field, name: "luck", readPath: true },
  ];
  registerRuleset(trial({}, { id: "paths", settings }));
  const env = (await gmWith(trial())).liveEnv();
  expect(pathFields(env, "rules:paths").map(({ name }) => name)).toEqual(["luck"]);
});
