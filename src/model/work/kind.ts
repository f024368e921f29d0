import * as v from "valibot";
import type { Values } from "../../core/json";
import type { Text } from "../../core/text";
import type { Delivery } from "../../rules/contract/recipe";
import type { Ask } from "../../rules/contract/ruleset";
import type { Context } from "../ports/context";
import type { Env } from "../ports/env";
import type { UserData } from "../ports/world";
import type { Goods } from "../records/goods";
import type { OpenProject, Project, ProposedProject } from "../records/project";
import type { Work } from "../records/work";
import type { ProjectDraft, Reward, StartedDraft } from "./project-draft";
import type { ReceiptEntry } from "./receipt";

/** What someone has asked for, worked out. It holds nothing yet, and is not saved. */
export interface ProposedWork {
  /** With its quote, the price that it comes to, and what the GM must approve. */
  project: ProposedProject;
  goods: Goods;
  /** What stands in its way, which the GM may overrule. */
  obstacles: Text[];
  /** For its first card. */
  lines?: Text[];
  forGM?: Text[];
}

/** What sets one kind of work apart. Projects, the queue, approval, cards and the board ask this, and never which kind it is. */
export interface WorkKind<Input extends v.ObjectEntries = v.ObjectEntries> {
  /** What a user says to ask for it. */
  input: v.ObjectSchema<Input, undefined>;
  /** Refuses what cannot be done at all. */
  propose(
    context: Context,
    lead: string,
    input: v.InferOutput<v.ObjectSchema<Input, undefined>>,
  ): Promise<ProposedWork>;
  /** False where nobody of the party works on it. It is then in no queue, and goes on by itself as days pass. */
  usesCrew: boolean;
  /** Whether it takes materials or coins, so that there is a cost to show and to lose. */
  hasCost: boolean;
  /** Whether it changes its target, and cannot do without it. Otherwise the target only keeps a record of the work. */
  changesTarget: boolean;

  /** The name of whoever does the work. */
  workerName(env: Env, lead: string, project: Project): string;
  /** The UUID of the item that its cards link to. */
  itemUuid(lead: string, project: Project): string | undefined;
  /** How many its title says that it makes. */
  productCount(env: Env, lead: string, project: OpenProject): number;
  /** What it goes on until. Undefined where that is simply until it is done, so that it has a progress and a forecast. */
  goal(env: Env, lead: string, project: OpenProject): Text | undefined;
  /** The key of the blueprint or entry from which the same could be made again. */
  repeatableFrom(project: Project): string | undefined;
  cancelLabel(project: OpenProject): Text;

  /** Whether the user may be told what it is. */
  isKnownTo(env: Env, user: Pick<UserData, "id" | "isGM">, project: Project): boolean;
  /** What it is called while the item is unidentified. */
  disguisedName(env: Env, lead: string, project: Project): string | undefined;
  /** Whether players are kept from its difficulty and chances. */
  hidesOdds(project: Project): boolean;

  /** Why it cannot go on today, or on the given day of those that have passed. */
  obstacles(env: Env, lead: string, project: OpenProject, day?: number): Text[];
  /** What it points at that has been deleted since, for the GM to know. It goes on regardless. */
  faults(env: Env, project: OpenProject): Text[];
  /** Whether it may be worked on only within downtime, whatever the settings say. */
  needsDowntime(env: Env, project: Project): boolean;
  /** Whether a roll may change world settings, which only a GM can. */
  changesWorld(env: Env, project: Project): boolean;

  onStart(draft: StartedDraft): void;
  /** Before work goes on, brings the project up to date with the world, or refuses. */
  catchUp(draft: ProjectDraft): void;
  /** In a queue, may skip ahead to the day on which it can go on. */
  waitInQueue(draft: StartedDraft): void;
  /** Before an ask is answered, even if the result then waits for the GM. */
  beforeAnswer(draft: StartedDraft, ask: Ask, day: number): void;
  /** Takes back what `beforeAnswer` did for so many checks, which the GM has voided. */
  onChecksVoided(draft: ProjectDraft, count: number): void;
  /** May end the project before its ruleset does. `isTimeCounted` is false while checks that waited are being applied. */
  endIfDone(draft: StartedDraft, isTimeCounted: boolean): void;
  /** Gives what the ruleset says that the work has come to. */
  deliver(draft: StartedDraft, condition: Values, outputs?: Delivery[]): void;
  /** What its last card shows large. `gains` are all that the step gave anyone. */
  reward(draft: ProjectDraft, gains: ReceiptEntry[]): Reward | undefined;
  /** However it ends, even if its ruleset is gone. Gives lines for the card. */
  onEnd(context: Context, lead: string, project: OpenProject): Text[];
}

export type WorkKinds = Record<Work["kind"], WorkKind>;

let kinds: WorkKinds | undefined;

/** The kinds are built on the code that calls them, so they are handed over at `init`, and never imported by it. */
export function useKinds(all: WorkKinds): void {
  kinds = all;
}

export function kindOfWork({ work }: Pick<Project, "work">): WorkKind {
  if (!kinds) throw new Error("The kinds of work have not been set.");
  return kinds[work.kind];
}
