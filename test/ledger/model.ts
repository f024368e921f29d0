import { expect } from "vitest";
import { flagOf } from "../../src/core/flags";
import { Link, type HostItem, type Seat } from "../host";
import { ODO, Rig, STASH, type Player, type RigOptions } from "../rig";
import { seedIds } from "../rig/ids";
import { recover, unfinished, wasMade } from "../rig/recovery";
import { actorAt, configure, quantityOf } from "../rig/steps";
import { luckOf, seeded } from "../rules/chance";
import { Books, totalsOf } from "./books";
import { settleCountryside } from "./countryside";
import { HEROES, randomMove } from "./moves";

const ACTORS = [...HEROES, STASH, ODO];
/** Four seats, two of them with a second tab. */
const TABS = ["gm", "gm", "gm2", "player1", "player1", "player2"];

const DAY = 86_400;

export interface Tally {
  commands: number;
  done: number;
  cuts: number;
  outsideEdits: number;
  questions: number;

  /** By type, the commands that were carried out. */
  byType: Record<string, number>;
}

/** One edit by hand, to a purse or a stack of materials. Gives its worth and a way to take it back. */
async function meddle(
  seat: Seat,
  random: () => number,
): Promise<{ worth: number; revert(seat: Seat): Promise<unknown> }> {
  const { pick } = luckOf(random);
  const uuid = pick(ACTORS);
  const actor = actorAt(seat, uuid);
  const stacks = actor.items.filter((item) => Boolean(flagOf(item._source, "material")));
  const stack: HostItem | undefined = pick(stacks);
  const gold = (from: Seat): number => (actorAt(from, uuid)._source.system as { currency: { gp: number } }).currency.gp;
  if (!stack || random() < 0.5) {
    const by = random() < 0.3 ? -gold(seat) : 150;
    await actor.update({ "system.currency.gp": gold(seat) + by });
    return {
      worth: 100 * by,
      revert: (later) => actorAt(later, uuid).update({ "system.currency.gp": gold(later) - by }),
    };
  }
  const [source, each] = [stack.toObject(), Math.round(100 * Number(flagOf(stack._source, "material.value")))];
  const count = (from: Seat, by: number) => {
    const item = actorAt(from, uuid).items.get(stack.id)!;
    return item.update({ "system.quantity": quantityOf(item) + by });
  };
  if (random() < 0.5) {
    const by = quantityOf(stack) > 1 ? -1 : 1;
    await count(seat, by);
    return { worth: each * by, revert: (later) => count(later, -by) };
  }
  const worth = -each * quantityOf(stack);
  await stack.delete();
  return { worth, revert: (later) => actorAt(later, uuid).createEmbeddedDocuments("Item", [source], { keepId: true }) };
}

/** Plays rounds of commands at once, with delays, cuts and edits by hand, and checks the books after each. */
export async function playWorld(
  seed: number,
  commands: number,
  tally: Tally,
  patch?: RigOptions["patch"],
): Promise<void> {
  const random = seeded(seed);
  const { pick } = luckOf(random);
  seedIds(-seed);
  const rig = new Rig({ seed, patch, generation: seed % 2 ? 13 : 14 });
  const { clock } = rig;
  const slowLink = (): Link => new Link(() => (random() < 0.3 ? clock.sleep(random() * 60) : undefined));
  const tabs: Player[] = [];
  const live = (): Player[] => tabs.filter(({ link }) => link.connected);
  async function reconnect(wanted: (name: string) => boolean): Promise<void> {
    for (const [place, name] of TABS.entries()) {
      if (!tabs[place]?.link.connected && wanted(name)) tabs[place] = await rig.join(name, slowLink());
    }
  }
  await reconnect(() => true);
  await configure(tabs[0], "rules:ashen-age", { parry: true });
  await settleCountryside(rig, tabs[0]);
  const books = new Books(totalsOf(tabs[0], ACTORS), ACTORS);

  for (let serial = 0; serial < commands;) {
    if (random() < 0.15) await clock.settle(tabs[0].globals.game.time.advance(DAY * Math.ceil(random() * 8 - 2)));
    const weather = random();
    if (weather > 0.85) for (const tab of live()) if (tab.me().isGM) tab.disconnect();
    const cut = weather < 0.25 || weather > 0.95;
    if (cut)
      for (const { link } of live())
        if (random() < 0.6) link.cutAtWrite(1 + Math.floor(random() * 12), random() < 0.5 ? "before" : "after");
    await clock.pass(200);

    let open = 0;
    const senders = live();
    for (let count = 1 + Math.floor(random() * 5); count > 0; count--, serial++, tally.commands++) {
      const sender = pick(senders);
      const [type, actor, input] = randomMove(sender, random, serial);
      // Sometimes it is a double click, or the same order from a second tab.
      for (const tab of random() < 0.2 ? [sender, senders.findLast(({ name }) => name === sender.name)!] : [sender]) {
        open++;
        const sent = tab.parts.send(type, actor, input as never, `order${serial}`).then(() => {
          if (tab !== sender) return;
          tally.done++;
          tally.byType[type] = (tally.byType[type] ?? 0) + 1;
        });
        void Promise.race([sent.catch(() => undefined), tab.link.closed]).then(() => open--);
      }
    }

    // In a blackout everyone drops with the first cut, and someone edits the half-changed world by hand.
    const blackout = weather < 0.1;
    await clock.until(() => !open || (blackout && live().length < senders.length));
    tally.cuts += senders.length - live().length;
    let edit: Awaited<ReturnType<typeof meddle>> | undefined;
    let untouched: Seat | undefined;
    if (blackout) {
      for (const tab of live()) tab.disconnect();
      untouched = await rig.visit("gm");
      untouched.disconnect();
      const meddler = await rig.visit("gm");
      edit = await clock.settle(meddle(meddler, random));
      meddler.disconnect();
      books.outside += edit.worth;
      tally.outsideEdits++;
    }
    for (const { link } of live()) link.cutAtWrite(Infinity, "before");
    await reconnect(() => true);
    // An order whose sender has gone may still be waiting out another tab's silence.
    await clock.pass(cut ? 30_000 : 2_000);

    const [gm] = tabs;
    tally.questions += await recover(rig, gm, async (pending) => {
      if (pending.cursor.question?.kind === "unclear") {
        return wasMade(
          pending,
          (uuid) => ((untouched ?? gm).globals.fromUuidSync(uuid) as HostItem | null)?._source,
          false,
        );
      }
      // Putting back ran into the edit, so the GM takes the edit back and has it try again.
      await clock.settle(edit!.revert(gm));
      books.outside -= edit!.worth;
      return true;
    });
    await clock.pass(1_000);
    books.observe(gm);
    const where = `world ${seed}, command ${serial}`;
    expect(totalsOf(gm, ACTORS), where).toEqual(books.expected(gm));
    expect([books.twins(), unfinished(gm), rig.errors], where).toEqual([[], [], []]);
  }
}

interface ModelOptions extends Pick<RigOptions, "patch"> {
  firstSeed?: number;
  seedStep?: number;
}

/** Plays one world after another, each from a seed of its own. */
export async function playModel(
  commands: number,
  { patch, firstSeed = 1, seedStep = 1 }: ModelOptions = {},
): Promise<Tally> {
  const tally: Tally = { commands: 0, done: 0, cuts: 0, outsideEdits: 0, questions: 0, byType: {} };
  for (let seed = firstSeed; tally.commands < commands; seed += seedStep)
    await playWorld(seed, Math.min(200, commands - tally.commands), tally, patch);
  return tally;
}

/** A run in which nothing happened would balance too. `types` are the commands that must have been carried out. */
export function expectBusy({ byType, ...counts }: Tally, types: string[]): void {
  expect(counts.done).toBeGreaterThan(counts.commands / 4);
  for (const [name, count] of Object.entries(counts)) expect(count, name).toBeGreaterThan(0);
  expect(types.filter((type) => !byType[type])).toEqual([]);
}
