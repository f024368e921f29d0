import { coinOf } from "../../domain/inventory/coin";
import { wealthOf } from "../../domain/inventory/purse";
import { asksOf, projectOf, tokenOf } from "../../domain/projects/read";
import { debtsOf } from "../../domain/wear/debts";
import { latestStep } from "../../ledger/steps";
import { actorOf } from "../../model/ports/env";
import type { Project } from "../../model/records/project";
import { findActor, sourceOf } from "../documents";
import { reader } from "../store";
import { t } from "../words";
import { liveEnv } from "../world";
import { present, type WorldScratch } from "./check";
import { rehearse, type Rehearsal } from "./rehearsal";

/** In the main currency. By Ashen Age's rules, making it costs half, and a repair a tenth. */
export const PRICE = 20;
const FUNDS = 100;

/** A scratch actor with coins, and the steps of a weapon's life. Each check is entered, so nothing is left to chance. */
export interface Smith extends Rehearsal {
  actor: string;
  /** The world item that is made. */
  entry: string;
  /** What the weapon is worth once it is Poor. */
  wornPrice: number;
  /** In the main currency. */
  spent(): number;
  weapons(): FoundryItem[];
  weapon(): FoundryItem;
  project(id: string): Project;
  start(task: "craft" | "repair", role?: "gm" | "player"): Promise<string>;
  succeed(project: string, role?: "gm" | "player"): Promise<unknown>;
  /** Makes the weapon owe a gear check. */
  strain(): Promise<unknown>;
  failGearCheck(): Promise<unknown>;
  undo(): Promise<unknown>;
}

export async function hireSmith(scratch: WorldScratch): Promise<Smith> {
  const { system } = liveEnv();
  const source = system.newItem({ name: t("check.scratchItem"), price: PRICE, weight: 1, role: "weapon" });
  const entry = await scratch.item(source);
  const { uuid: actor, items: initial } = await scratch.actor();
  // With one small coin in it, the worn price cannot be written the way the plain one was.
  const wornPrice = PRICE / 2 + coinOf({ system });
  const rehearsal = rehearse(actor, {
    world: { ruleset: "ashen-age", allGear: true, reliability: "prompt" },
    "rules:ashen-age": { approval: "every", poorFactor: wornPrice / PRICE },
  });
  const { env, send } = rehearsal;
  await send("fund", { worth: FUNDS });
  const funded = wealthOf(env(), actor);

  const isWeapon = ({ type, uuid }: FoundryItem): boolean =>
    type === source.type && !initial.some((item) => item.uuid === uuid) && !isCoin(uuid);
  const isCoin = (uuid: string): boolean => system.purse(actorOf(env(), actor)).some((pile) => pile.uuid === uuid);
  const weapons = (): FoundryItem[] => present(findActor(actor), actor).items.filter(isWeapon);
  const weapon = (): FoundryItem => present(weapons()[0], "weapon");
  const project = (id: string): Project => projectOf(actorOf(env(), actor), id);

  return {
    ...rehearsal,
    actor,
    entry,
    wornPrice,
    weapons,
    weapon,
    project,
    spent: () => (funded - wealthOf(env(), actor)) * coinOf({ system }),
    async start(task, role) {
      const item = task === "craft" ? entry : weapon().uuid;
      return String(await send("start", { item, task, buyMissing: true }, role));
    },
    succeed(id, role) {
      const ask = tokenOf(project(id), present(asksOf(project(id))[0], "ask"));
      return send("work", { project: id, ask, entered: { outcome: "success" } }, role);
    },
    strain: () => send("wear", { item: sourceOf(weapon())._id, event: { kind: "thrown" } }),
    failGearCheck() {
      const [owed] = debtsOf(env(), actor);
      return send("answerPrompt", { prompt: present(owed, "prompt").check.id, ruling: "fail" });
    },
    undo: () => send("undo", { step: present(latestStep(reader, actor), "step").id }),
  };
}

export async function complete(smith: Smith, task: "craft" | "repair"): Promise<void> {
  await smith.succeed(await smith.start(task));
}

export async function damage(smith: Smith): Promise<void> {
  await smith.strain();
  await smith.failGearCheck();
}

export async function smithWithWeapon(scratch: WorldScratch): Promise<Smith> {
  const smith = await hireSmith(scratch);
  await complete(smith, "craft");
  return smith;
}
