import { flagPath } from "../../core/flags";
import { same, type Json } from "../../core/json";
import { clamp, roundDown, toCoins } from "../../core/numbers";
import { text, type Text } from "../../core/text";
import { actorOf } from "../../model/ports/env";
import { fatigueOf } from "../../model/records/crafter";
import type { Taken } from "../../model/records/goods";
import type { StartedProject } from "../../model/records/project";
import { kindOfWork } from "../../model/work/kind";
import type { ProjectDraft, StartedDraft } from "../../model/work/project-draft";
import type { Effect, Ending, Input, Stepped } from "../../rules/contract/ruleset";
import { returnIngredients, shareOf } from "../blueprints/ingredients";
import { bookkeeping } from "../cards/bookkeeping";
import { emit } from "../cards/post";
import { coinOf, money } from "../inventory/coin";
import { pay, receive, wealthOf } from "../inventory/purse";
import { giveBack, splitLots, totalOf } from "../inventory/supply";
import { rulesetOf } from "../settings/options";
import { permit } from "./consent";
import { openAsks } from "./draft";
import { goodsOf } from "./goods";
import { makeRemains } from "./make";
import { worthOf } from "./read";
import { outcomeLabel } from "./report";

type End = Extract<Effect, { kind: "end" }>;

/** How many points the chart keeps. Past that, every other one is dropped. */
const TRAIL_KEPT = 60;

/** The named actors among some places in the crew, where the project may change them. */
export function actorsAt({ context, lead, project }: ProjectDraft, workers: number[]): string[] {
  return workers.flatMap((who) => {
    const uuid = who ? project.crew[who - 1]?.uuid : lead;
    return uuid && permit(context, lead, project, uuid) ? uuid : [];
  });
}

/** What the ruleset makes of an input. */
export function stepped({ state, job, settings, banked }: StartedProject, input: Input): Stepped<Json> {
  const told = input.kind === "cancel" ? { ...input, begun: banked > 0 } : input;
  return rulesetOf(job.ruleset).step(state, told, job, settings);
}

/** Ingredients share the fate of the materials. With none to go by, cancelling gives back its usual share. */
function shareOfMaterials(
  { tally, held, settings, banked }: StartedProject,
  status: Ending,
  alsoReturned: number,
): number {
  const bill = tally.lost + tally.returned + totalOf(held);
  const returned = tally.returned + alsoReturned;
  const usual = tally.checks || tally.minutes || banked ? Number(settings.cancelShare ?? 0) / 100 : 1;
  if (!bill) return status === "cancelled" ? usual : 0;
  // Half of an odd bill is rounded down, which must not cost an ingredient as well.
  return returned ? Math.min(1, (returned + 0.5) / bill) : 0;
}

function shareAtEnd(project: StartedProject, { status, ingredientsBack }: End, alsoReturned = 0): number {
  if (ingredientsBack !== undefined) return clamp(ingredientsBack, 0, 1);
  return status === "finished" ? 0 : shareOfMaterials(project, status, alsoReturned);
}

/** The share of the ingredients that cancelling now would give back, along with so many coins of materials. */
export function ingredientShare(project: StartedProject, alsoReturned: number): number {
  const { effects } = stepped(project, { kind: "cancel" });
  const ending = effects.find((effect) => effect.kind === "end");
  return ending ? shareAtEnd(project, ending, alsoReturned) : 0;
}

function ingredientsBack({ context, lead, project }: StartedDraft, effect: End): Taken[] {
  return shareOf(goodsOf(actorOf(context, lead), project.id).taken, shareAtEnd(project, effect));
}

/** Whether the ending costs an ingredient or, with a blueprint that has none, some materials. */
function losesSomething(draft: StartedDraft, effect: End): boolean {
  const { context, lead, project } = draft;
  const { taken, recipe } = goodsOf(actorOf(context, lead), project.id);
  const countOf = (stacks: Taken[]): number => stacks.reduce((sum, { count }) => sum + count, 0);
  return recipe.ingredients.length ? countOf(ingredientsBack(draft, effect)) < countOf(taken) : project.tally.lost > 0;
}

const topics = new WeakMap<Text, string>();

function end(draft: StartedDraft, effect: End): void {
  const { context, lead, project, report } = draft;
  returnIngredients(context, lead, ingredientsBack(draft, effect));
  report.lines.push(...kindOfWork(project).onEnd(context, lead, project));
  // A note on a topic says how the work stands, which no longer matters.
  report.lines = report.lines.map((line) => (topics.has(line) ? bookkeeping(line) : line));
  project.held = [];
  draft.ending = effect.status;
}

/** A card says a thing once, and of one topic, such as the rerolls left, only the latest. */
function addNote({ report }: StartedDraft, note: Text, topic: string | undefined): void {
  const isOutdated = (line: Text): boolean => (topic ? topics.get(line) === topic : same(line, note));
  report.lines = [...report.lines.filter((line) => !isOutdated(line)), note];
  if (topic) topics.set(note, topic);
}

function take(draft: StartedDraft, effect: Effect): void {
  const { context, lead, project, report } = draft;
  switch (effect.kind) {
    case "time":
      project.tally.minutes += effect.minutes;
      report.minutes += effect.minutes;
      return;
    case "lose":
    case "return": {
      const losing = effect.kind === "lose";
      const { taken, kept } = splitLots(project.held, effect.coins, losing ? "front" : "back");
      const coins = totalOf(taken);
      project.held = kept;
      project.tally[losing ? "lost" : "returned"] += coins;
      const today = taken.map((lot) => ({
        ...lot,
        coins: roundDown(worthOf(project, lot.coins) / coinOf(context)),
      }));
      if (!losing) giveBack(context, lead, today);
      return;
    }
    case "pay": {
      // Only a GM's overrule, or cancelling after a failure, gets this far with too little in the purse.
      const coins = Math.min(toCoins(worthOf(project, effect.coins), coinOf(context)), wealthOf(context, lead));
      pay(context, lead, coins);
      project.tally.paid += toCoins(coins * coinOf(context), Number(project.job.coin));
      report.lines.push(bookkeeping(text("project.paid", { cost: money(context, coins), reason: effect.reason })));
      return;
    }
    case "earn":
      return receive(context, lead, roundDown(worthOf(project, effect.coins) / coinOf(context)));
    case "tire":
      for (const actor of actorsAt(draft, effect.workers).map((uuid) => actorOf(context, uuid))) {
        if (fatigueOf(actor)) continue;
        context.world.set(actor, { [flagPath("fatigue")]: "fatigued" });
        report.lines.push(text("fatigue.became.fatigued", { name: actor.name }));
      }
      return;
    case "note":
      return addNote(draft, effect.text, effect.topic);
    case "tell-gm":
      return void report.forGM.push(effect.text);
    case "deliver":
      report.reward = undefined;
      return kindOfWork(project).deliver(draft, effect.condition, effect.outputs);
    case "end":
      return end(draft, effect);
  }
}

/** Gives a new token to each ask that is new or has just been answered. The others, a team's, keep theirs. */
export function reopen(draft: StartedDraft, keeps: (id: string) => boolean): void {
  const { project } = draft;
  const { opened } = project;
  project.turn++;
  project.opened = Object.fromEntries(openAsks(draft).map(({ id }) => [id, (keeps(id) && opened[id]) || project.turn]));
}

export function plot({ project, ruleset }: StartedDraft): void {
  const { units } = ruleset.progress(project.state, project.job, project.settings);
  if (!units) return;
  if (project.trail.length >= TRAIL_KEPT) project.trail = project.trail.filter((_, index) => index % 2 === 0);
  project.trail.push([project.tally.minutes, units.left]);
}

/** Puts one input through the ruleset, and carries out what comes of it. */
export function step(draft: StartedDraft, input: Input): Effect[] {
  const { context, lead, project } = draft;
  const { state, effects } = stepped(project, input);
  project.state = state;
  if (input.kind === "amend") project.job = input.job;
  if (input.kind === "roll" && !input.ask.follows) {
    project.tally.checks++;
    project.critical = outcomeLabel(input.ask, input.outcome).tone === "great" || undefined;
    emit(context, "checkResolved", { actor: lead, project: project.id, outcome: input.outcome.id });
  }
  // Savings go back before the product is made, whose salvage value is what stayed in it.
  const lateness = ({ kind }: Effect): number => ["deliver", "end"].indexOf(kind);
  for (const effect of effects.toSorted((a, b) => lateness(a) - lateness(b))) take(draft, effect);
  const ending = effects.find((effect) => effect.kind === "end");
  const isFailure = ending?.status === "ruined" && !effects.some(({ kind }) => kind === "deliver");
  if (isFailure && losesSomething(draft, ending)) makeRemains(draft);
  plot(draft);
  reopen(draft, (id) => "ask" in input && id !== input.ask.id);
  return effects;
}
