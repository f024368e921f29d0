import { plainName } from "../../src/domain/items/marks";
import { statusOf } from "../../src/domain/projects/phases";
import { historyOf } from "../../src/ledger/steps";
import { isOpen, isStarted, type Project } from "../../src/model/records/project";
import { projectsOf } from "../../src/model/records/project-list";
import { idFor } from "../host";
import type { Player } from "../rig";
import { stockOf, wealthOf } from "../rig/steps";

export const PRODUCTS = [
  "Ferry Sword",
  "Reed Arrows",
  "Balanced Dagger",
  "Pulse Carbine",
  "Robotic Arm",
  "Copper Ingot",
];

const cents = (amount: number): number => Math.round(amount * 100);

export interface Totals {
  /** Coins and materials together, in smallest coins. Nothing is marked up, so buying moves nothing. */
  value: number;
  products: Record<string, number>;
}

export function totalsOf(reader: Player, actors: string[]): Totals {
  const { world, system } = reader.liveEnv();
  const products = Object.fromEntries(PRODUCTS.map((name) => [name, 0]));
  for (const item of actors.flatMap((uuid) => world.actor(uuid)!.items)) {
    if (plainName(item) in products) products[plainName(item)] += system.facts(item)!.quantity;
  }
  return {
    value: actors.reduce((sum, uuid) => sum + wealthOf(reader, uuid) + cents(stockOf(reader, uuid)), 0),
    products,
  };
}

/**
 * What the world should hold, from what it began with and what the rules say that each project, gift and salvage took
 * or gave. It never looks at a transaction's changes, so a change made twice, or lost, shows up against it.
 */
export class Books {
  outside = 0;
  readonly #projects = new Map<string, Project>();
  readonly #steps = new Map<string, { value: number; salvaged?: [string, number] }>();

  constructor(
    private readonly opening: Totals,
    private readonly actors: string[],
  ) {}

  /** Actors forget old steps and ended projects, so this is called often enough to have seen them all. */
  observe(reader: Player): void {
    const { world } = reader.liveEnv();
    const now = this.actors.flatMap((uuid) => projectsOf(world.actor(uuid)!));
    for (const [id, known] of this.#projects) {
      if (isOpen(known) && !now.some((project) => project.id === id)) this.#projects.delete(id);
    }
    for (const project of now) this.#projects.set(project.id, project);
    for (const { id, summary, undoneBy } of this.actors.flatMap((uuid) => historyOf(reader.reader, uuid))) {
      const { worth, name, count } = (summary.values ?? {}) as {
        worth: { money: number };
        name: string;
        count: number;
      };
      const sign = { "market.given": 1, "market.putIn": 1, "market.takenOut": -1, "salvage.done": 1 }[summary.key];
      if (!sign || undoneBy) this.#steps.delete(id);
      else
        this.#steps.set(id, {
          value: sign * cents(worth.money),
          ...(count && { salvaged: [name.replace(/ \(.*/, ""), count] }),
        });
    }
  }

  expected(reader: Player): Totals {
    let value = this.opening.value + this.outside;
    const products = { ...this.opening.products };
    for (const project of this.#projects.values()) {
      const { job, tally, source } = project;
      const quote = reader.api.quote(job);
      if (!quote.ok) throw new Error("A project's job no longer quotes.");
      const begun = isStarted(project) || tally.checks + tally.minutes + tally.lost + tally.returned > 0;
      if (begun) value -= cents(quote.materials) - tally.returned + tally.paid;
      const product = PRODUCTS.find((name) => source === `Item.${idFor(name)}`);
      if (statusOf(project) === "finished" && job.task === "craft" && product) products[product] += quote.quantity;
    }
    for (const { value: gained, salvaged } of this.#steps.values()) {
      value += gained;
      if (salvaged && salvaged[0] in products) products[salvaged[0]] -= salvaged[1];
    }
    return { value, products };
  }

  /** Each start has a name of its own, so two projects of one name are one order carried out twice. */
  twins(): string[] {
    const names = [...this.#projects.values()].map(({ name }) => name);
    return names.filter((name, place) => names.indexOf(name) < place);
  }
}
