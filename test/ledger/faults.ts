import { expect } from "vitest";
import { Link, type Generation, type World } from "../host";
import { Rig, type Player } from "../rig";
import { substanceOf } from "../rig/compare";
import { headlessApplications } from "../rig/headless";
import { seedIds } from "../rig/ids";
import { recover, unfinished, wasMade } from "../rig/recovery";
import { cardsOf } from "../rig/steps";
import { PLACE_SCENARIOS } from "./place-scenarios";
import { PRODUCT_SCENARIOS, PRODUCT_SYSTEMS } from "./product-scenarios";
import { RECIPE_SCENARIOS } from "./recipe-scenarios";
import * as usual from "./scenarios";

export const SCENARIOS = { ...usual.SCENARIOS, ...PRODUCT_SCENARIOS, ...PLACE_SCENARIOS, ...RECIPE_SCENARIOS };
const SYSTEMS = { ...usual.SYSTEMS, ...PRODUCT_SYSTEMS };

const VETOABLE = [
  ...["UpdateActor", "UpdateUser", "CreateChatMessage"],
  ...["Create", "Update", "Delete"].flatMap((action) => [`${action}Item`, `${action}ActiveEffect`]),
];

/** A leap of the clock opens a window for the GM. */
const join = (rig: Rig, name: string) =>
  rig.join(name, new Link(), (seat) =>
    Object.assign(seat.globals.foundry.applications, { api: headlessApplications(seat).api }),
  );

async function build(name: string, generation: Generation) {
  seedIds(1);
  const rig = new Rig({ generation, system: SYSTEMS[name] });
  const [gm, player1, player2] = [await join(rig, "gm"), await join(rig, "player1"), await join(rig, "player2")];
  const [sender, type, actor, input] = await SCENARIOS[name]({ rig, gm, player1, player2 });
  const before: World = { ...rig.server.dump(), messages: [] };
  const send = (player: Player) => player.parts.send(type, actor, input as never);
  return { generation, system: SYSTEMS[name], before, sender, type, actor, input, send };
}

type Prepared = Awaited<ReturnType<typeof build>>;

const built = new Map<string, Prepared>();

/** The world just before the scenario's command. Each test plays on a copy of it. */
export async function prepare(name: string, generation: Generation = 13): Promise<Prepared> {
  const key = `${name} ${generation}`;
  if (!built.has(key)) built.set(key, await build(name, generation));
  return built.get(key)!;
}

const reports = (seat: Player) => cardsOf(seat).filter((card) => !card.startsWith("A step was interrupted"));

/** The executor, and the sender if that is someone else. */
export async function seatsFor({ generation, system, before, sender }: Prepared, executor: string) {
  seedIds(2);
  const rig = new Rig({ world: before, generation, system });
  const writer = await join(rig, executor);
  return { rig, writer, asker: sender === executor ? writer : await join(rig, sender) };
}

export async function uncut(prepared: Prepared, executor: string) {
  const { rig, writer, asker } = await seatsFor(prepared, executor);
  // The same seats as in a cut run draw the same ids, which decide how many settings are written.
  if (executor === "gm") await join(rig, "gm2");
  const from = writer.link.writes;
  await rig.clock.settle(prepared.send(asker));
  const outcome = { world: substanceOf(rig.server.dump(), prepared.before), cards: reports(writer) };
  return { rig, writer, writes: writer.link.writes - from, outcome };
}

/** Cuts the executor off before and after each write of the scenario. The generations take turns at the writes. */
export async function cutEachWrite(name: string, generation: Generation): Promise<void> {
  const prepared = await prepare(name, generation);
  const untouched = { world: substanceOf(prepared.before, prepared.before), cards: [] };
  const whole = await uncut(prepared, "gm");
  const changed = name === "askToPlan" ? "cards" : "world";
  expect(whole.outcome[changed]).not.toEqual(untouched[changed]);
  const reachesFurther = JSON.stringify(whole.rig.server.dump().settings) !== JSON.stringify(prepared.before.settings);
  const executors = prepared.sender === "gm" || reachesFurther ? ["gm"] : ["gm", prepared.sender];

  for (const executor of executors) {
    const { writes, outcome } = await uncut(prepared, executor);
    for (let cut = 0; cut < 2 * writes; cut++) {
      if ((cut % 4 < 2 ? 13 : 14) !== generation) continue;
      const { rig, writer, asker } = await seatsFor(prepared, executor);
      writer.link.cutAtWrite(1 + Math.floor(cut / 2), cut % 2 ? "after" : "before");
      // An order that is still unanswered goes to whoever takes over.
      const heir = executor === "gm" ? await join(rig, "gm2") : undefined;
      prepared.send(asker).catch(() => undefined);
      await rig.clock.settle(writer.link.closed);
      const clockMoved = Boolean(rig.server.dump().settings["core.time"]);

      // With no GM, the owner reloads and finishes it, unless there is a question for the GM.
      const reloaded = heir ?? (await join(rig, executor));
      await rig.clock.until(() => unfinished(reloaded).every(({ cursor }) => cursor.question));
      const gm = heir ?? (await join(rig, "gm2"));
      const questions = await recover(rig, gm, (pending) => wasMade(pending, gm.reader.read, clockMoved));
      await rig.clock.pass(31_000);

      const found = { world: substanceOf(rig.server.dump(), prepared.before), cards: reports(gm) };
      const resent = asker !== writer;
      expect(resent ? [outcome] : [outcome, untouched], `${executor} cut at ${cut}`).toContainEqual(found);
      expect(questions).toBeLessThanOrEqual(1);
      expect(unfinished(gm)).toEqual([]);
      expect(rig.errors).toEqual([]);
    }
  }
}

/** Has another module veto each write of the scenario in turn. */
export async function vetoEachWrite(name: string): Promise<void> {
  const prepared = await prepare(name);
  const untouched = substanceOf(prepared.before, prepared.before);
  const { writes, outcome } = await uncut(prepared, "gm");
  for (let nth = 1; nth <= writes + 2; nth++) {
    const { rig, writer, asker } = await seatsFor(prepared, "gm");
    let seen = 0;
    for (const hook of VETOABLE) {
      writer.globals.Hooks.on(`pre${hook}`, () => ++seen !== nth);
    }
    const done = await rig.clock.settle(
      prepared.send(asker).then(
        () => true,
        () => false,
      ),
    );
    expect(substanceOf(rig.server.dump(), prepared.before), `veto ${nth}`).toEqual(done ? outcome.world : untouched);
    expect(unfinished(writer)).toEqual([]);
    expect(rig.errors).toEqual([]);
  }
}
