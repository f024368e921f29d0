import { plainName } from "../../src/domain/items/marks";
import { statusOf } from "../../src/domain/projects/phases";
import { historyOf } from "../../src/ledger/steps";
import { isOpen, isStarted, type Project } from "../../src/model/records/project";
import { projectsOf } from "../../src/model/records/project-list";
import { idFor } from "../host";
import type { Player } from "../rig";
import { usesLeft } from "../rig/places";
import { stockOf, wealthOf } from "../rig/steps";
import { MINE, RECIPES, SPELL, TEMPLATE } from "./countryside";

export const PRODUCTS = [
  "Ferry Sword",
  "Reed Arrows",
  "Balanced Dagger",
  "Pulse Carbine",
  "Robotic Arm",
  "Copper Ingot",
];

const SCROLL = `Spell Scroll: ${SPELL}`;

const COUNTED = [...new Set([...PRODUCTS, SCROLL, ...Object.values(RECIPES).map(({ makes }) => makes)])];

/** How many ended projects an actor remembers. */
const REMEMBERED = 10;

const cents = (amount: number): number => Math.round(amount * 100);

export interface Totals {
  /** Coins and materials together, in smallest coins. Materials are not marked up, and merchants are counted too. */
  value: number;
  products: Record<string, number>;
  /** Those of the mine. */
  usesLeft: number;
}

export function totalsOf(reader: Player, actors: string[]): Totals {
  const { world, system } = reader.liveEnv();
  const products = Object.fromEntries(COUNTED.map((name) => [name, 0]));
  for (const item of actors.flatMap((uuid) => world.actor(uuid)!.items)) {
    if (plainName(item) in products) products[plainName(item)] += system.facts(item)!.quantity;
  }
  return {
    value: actors.reduce((sum, uuid) => sum + wealthOf(reader, uuid) + cents(stockOf(reader, uuid)), 0),
    products,
    usesLeft: usesLeft(reader, MINE)!,
  };
}

/** A project that has gone was either among the oldest of those that had ended, or undone. */
function isForgotten(project: Project, now: Project[]): boolean {
  const later = now.filter((other) => !isOpen(other) && other.home === project.home && other.number > project.number);
  return !isOpen(project) && later.length >= REMEMBERED / 2;
}

/** The name of the item that a project adds to the world. Enchanting a carried sword adds none. */
function productOf(reader: Player, { source, target }: Project): string | undefined {
  const { items } = reader.globals.game;
  if (source === items.getName(SPELL)!.uuid) return SCROLL;
  if (source === items.getName(TEMPLATE)!.uuid) return target ? undefined : "Ferry Sword";
  return PRODUCTS.find((name) => source === `Item.${idFor(name)}`);
}

/** The steps outside any project that make or destroy something. */
const UNBALANCED = ["market.title.given", "market.title.sold", "salvage.title", "salvage.takenApart"];

/** What a step that is no project's did, by its summary. */
function effectOf({ key, values }): { value: number; items: [string, number][] } | undefined {
  const sign = { "market.putIn": 1, "market.takenOut": -1 }[key];
  if (sign) return { value: sign * cents(values.worth.money), items: [] };
  if (!UNBALANCED.includes(values?.title?.key)) return undefined;
  const effect = { value: 0, items: [] as [string, number][] };
  for (const line of values.details.sentences) {
    for (const entry of line.values.list.list) {
      const { worth, name = entry, count = 1 } = entry.values ?? {};
      const sign = /gives|pays/.test(line.key) ? -1 : 1;
      if (worth ?? entry.money) effect.value += sign * cents((worth ?? entry).money);
      // It is named as shown, with its enchantment and condition.
      else effect.items.push([name.replace(/^(Storm )+| \(.*/g, ""), sign * count]);
    }
  }
  return effect;
}

/**
 * What the world should hold, from what it began with and what the rules say that each project, gift and salvage took
 * or gave. It never looks at a transaction's changes, so a change made twice, or lost, shows up against it.
 */
export class Books {
  outside = 0;
  readonly #projects = new Map<string, Project>();
  /** The ids of those that were there at the last look. */
  #present: string[] = [];
  readonly #steps = new Map<string, { value: number; items: [name: string, count: number][] }>();

  constructor(
    private readonly opening: Totals,
    private readonly actors: string[],
  ) {}

  /** Actors forget old steps and ended projects, so this is called often enough to have seen them all. */
  observe(reader: Player): void {
    const { world } = reader.liveEnv();
    const now = this.actors.flatMap((uuid) => projectsOf(world.actor(uuid)!));
    const gone = this.#present.filter((id) => !now.some((project) => project.id === id));
    for (const id of gone) if (!isForgotten(this.#projects.get(id)!, now)) this.#projects.delete(id);
    this.#present = now.map(({ id }) => id);
    for (const project of now) this.#projects.set(project.id, project);
    for (const { id, summary, undoneBy } of this.actors.flatMap((uuid) => historyOf(reader.reader, uuid))) {
      const effect = undoneBy ? undefined : effectOf(summary as never);
      if (effect) this.#steps.set(id, effect);
      else this.#steps.delete(id);
    }
  }

  expected(reader: Player): Totals {
    let value = this.opening.value + this.outside;
    const products = { ...this.opening.products };
    let { usesLeft } = this.opening;
    for (const project of this.#projects.values()) {
      const { job, tally, source } = project;
      const quote = reader.api.quote(job);
      if (!quote.ok) throw new Error("A project's job no longer quotes.");
      const status = statusOf(project);
      const isMade = status === "finished";
      const begun = isStarted(project) || isMade || tally.checks + tally.minutes + tally.lost + tally.returned > 0;
      if (begun) value -= cents(quote.materials) - tally.returned + tally.paid;
      const recipe = job.ruleset === "recipe" ? RECIPES[source!] : undefined;
      const product = recipe?.makes ?? productOf(reader, project);
      if (isMade && job.task === "craft" && product) products[product] += quote.quantity;
      if (recipe && begun && status !== "cancelled") products[recipe.from] -= recipe.count * quote.quantity;
      if (project.work.kind === "activity" && project.work.activity === "work")
        value += cents(Math.floor(tally.minutes / 480));
      if (job.task === "gather") {
        products["Copper Ingot"] += tally.checks;
        if (project.work.kind === "gather" && project.work.source === MINE) usesLeft -= tally.checks;
      }
    }
    for (const { value: gained, items } of this.#steps.values()) {
      value += gained;
      for (const [name, count] of items) if (name in products) products[name] += count;
    }
    return { value, products, usesLeft };
  }

  /** Each start has a name of its own, so two projects of one name are one order carried out twice. */
  twins(): string[] {
    const names = [...this.#projects.values()].map(({ name }) => name).filter((name) => name.startsWith("Project "));
    return names.filter((name, place) => names.indexOf(name) < place);
  }
}
