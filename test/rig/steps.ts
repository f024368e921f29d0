import type { InputOf } from "../../src/commands";
import { flagOf } from "../../src/core/flags";
import { debtsOf } from "../../src/domain/wear/debts";
import { latestStep } from "../../src/ledger/steps";
import type { HostActor, HostItem, Seat } from "../host";
import { ID, itemUuid, type Player } from ".";

// What tests do and look at again and again.

export const actorAt = (seat: Seat, uuid: string): HostActor => seat.globals.fromUuidSync(uuid) as HostActor;

export const itemsNamed = (seat: Seat, actor: string, name: string): HostItem[] =>
  actorAt(seat, actor).items.filter((item) => item.name.startsWith(name));

export const quantityOf = (item: HostItem): number => (item._source.system as { quantity: number }).quantity;

export const countOf = (seat: Seat, actor: string, name: string): number =>
  itemsNamed(seat, actor, name).reduce((sum, item) => sum + quantityOf(item), 0);

/** In smallest coins. */
export function wealthOf(player: Player, actor: string): number {
  const { world, system } = player.liveEnv();
  const worth = (coin: string): number => system.currency().coins.find(({ id }) => id === coin)?.worth ?? NaN;
  return system.purse(world.actor(actor)!).reduce((sum, { coin, count }) => sum + count * worth(coin), 0);
}

/** In the main currency. */
export const stockOf = (player: Player, actor: string): number =>
  Number(
    player.api
      .materials(actor)
      .reduce((sum, { value }) => sum + value, 0)
      .toFixed(6),
  );

export const parts = (grade = 1) => ({ ruleset: "ashen-age", kind: "parts", grade });

export const projectOf = (player: Player, actor: string, id: string) =>
  player.api.projects(actor).find((project) => project.id === id)!;

export async function start(
  player: Player,
  actor: string,
  name: string | null,
  jobInput: Partial<InputOf<"start">> = {},
): Promise<string> {
  return String(await player.do("start", actor, { item: name && itemUuid(name), buyMissing: true, ...jobInput }));
}

/** The input that answers the project's first open ask. */
export const nextAsk = (player: Player, actor: string, project: string) => ({
  project,
  ask: projectOf(player, actor, project).asks[0]?.id ?? "",
});

export const work = (player: Player, actor: string, project: string, input: Partial<InputOf<"work">> = {}) =>
  player.do("work", actor, { ...nextAsk(player, actor, project), ...input });

/** For a GM, whose entered outcomes stand at once. */
export const rule = (gm: Player, actor: string, project: string, outcome: string) =>
  work(gm, actor, project, { entered: { outcome } });

export async function finish(gm: Player, actor: string, project: string): Promise<void> {
  for (let [ask] = projectOf(gm, actor, project).asks; ask; [ask] = projectOf(gm, actor, project).asks) {
    await (ask.kind === "roll" ? rule(gm, actor, project, "success") : work(gm, actor, project, { buyMissing: true }));
  }
}

/** The input that names the project as this seat sees it. */
export const asSeen = (player: Player, actor: string, project: string) => ({
  project,
  seen: String(flagOf(actorAt(player, actor)._source, `projects.${project}`)),
});

export const lastStep = (player: Player, actor: string) => ({ step: latestStep(player.reader, actor)?.id ?? "none" });

export const undo = (gm: Player, actor: string) => gm.do("undo", actor, lastStep(gm, actor));

export const configure = (gm: Player, section: string, values: Record<string, unknown>) =>
  gm.do("configure", null, { [section]: values as never });

/** The words of our cards, oldest first. */
export const cardsOf = (seat: Seat): string[] =>
  seat.globals.game.messages
    .filter(({ flags }) => ID in flags)
    .map(({ content }) => content.replace(/<\/p>/g, "\n").replace(/<[^>]+>|\u2060/g, ""));

/** Dice that show these faces on six sides. */
export const d6 = (...faces: number[]): [number, number][] => faces.map((face) => [face, 6]);

/** The ids of the checks that an actor owes. */
export const owedBy = (player: Player, actor: string): string[] =>
  debtsOf(player.liveEnv(), actor).map(({ check }) => check.id);
