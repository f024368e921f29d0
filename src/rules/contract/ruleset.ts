import type { Json, Values } from "../../core/json";
import type { Reason } from "../../core/refusal";
import type { Text, Value } from "../../core/text";
import type { ActivityPlan, BuiltInActivity } from "./activity";
import type { Field, JobField, SettingField } from "./field";
import type { Delivery, Recipe } from "./recipe";
import type { Rolled } from "./rolled";

/** A plain job. Beyond `ruleset`, `task`, `price` and `coin`, its fields are its ruleset's. */
export type Job = Values & { ruleset: string };

/** `improve` works on an item that exists, as `repair` does. `gather` and `activity` are for the module's own rules alone. */
export type Task = "craft" | "repair" | "improve" | "gather" | "activity";

/** A kind of material. A stock serves a need of the same kind and of its own grade or lower. */
export type Stock = { kind: string; grade: number };

/** One step in the explanation of a figure. */
export type Line = {
  figure: "materials" | "duration" | "checks" | "difficulty" | "skill" | "fees" | "other";
  /** The number of the rule on the ruleset's page. */
  rule?: number;
  /** It tells of a requirement that the GM overruled. */
  waived?: boolean;
  text: Text;
};

export interface Quote {
  ok: true;
  /** In the main currency, a whole number of coins. */
  materials: number;
  /** Materials that are owed later on, if all goes plainly. */
  laterMaterials?: number;
  /** What `materials` is taken from: a stock, or the purse. */
  needs: Stock | "coins";
  /** Wages and workshop fees if all goes plainly, in the main currency. */
  fees: number;
  duration: { value: number; unit: "minutes" | "hours" | "days" | "weeks" };
  checks: number;
  difficulty: number;
  /** The difficulty as the ruleset writes it: "3D", "DC 14". */
  difficultyLabel: Text;
  /** How many items a finished project gives. */
  quantity: number;
  lines: Line[];
  /** Shown before the start; they do not prevent it. */
  warnings: Text[];
  /** Why a player needs the GM's agreement. */
  requests: Text[];
  /** Work that needs the GM once a character's orders of it, since the GM last agreed, are worth over `limit`. */
  allowance?: { worth: number; limit: number; request: Text };
}

/** A tool or the like that the lead lacks. Any item with one of the `tags` would serve. */
export interface MissingEquipment {
  name: Value;
  tags: string[];
  /** The job field that does without it when it is true. A player who sets it asks the GM. */
  waivedBy: string;
}

export interface Refusal {
  ok: false;
  reasons: Reason[];
}

/** What a game system says of an item, in terms that any ruleset can read. */
export interface Subject {
  /** Of one plain unit in the main currency; null when the item has none. */
  price: number | null;
  rarity: "common" | "uncommon" | "rare" | "very-rare";
  category: "gear" | "weapon" | "armor" | "hull" | "accessory";
  consumable: boolean;
  heavy?: boolean;
  size?: string;
  ml?: number;
  /** Those that the ruleset names in `needsFacts.item`. */
  facts?: Values;
}

/** A crafter's standing in one skill. With only a modifier, the ruleset works out the target. */
export type Talent = {
  /** The game system's own key, which is the same in every language. */
  id?: string;
  name: string;
  /** How well it is trained, where the system says: 0 for not at all. */
  rank?: number;
  modifier: number;
  target?: number;
  /** The number on the sheet, where the system rolls under it with other dice than `target` is for. */
  ownTarget?: number;
  /** The game system's own check, with its bonuses and advantage: "2d20kh + 5 + 1d4". Its first term is the die. */
  formula?: string;
  /** The total that may be taken in place of a roll, as with Pathfinder's Assurance. */
  assured?: number;
  lines: Text[];
};

/** A named member of the crew. Unnamed hands and hirelings are a count in the job, and follow the named. */
export interface Worker {
  name: string;
  /** One of `Ruleset.roles`; "lead" for the first. */
  role: string;
  /** The values of `Ruleset.profile`. */
  profile: Values;
  /** The skills that the item calls for, in the same order for every worker. Never empty. */
  talents: Talent[];
  /** The tags of all that the worker carries, in lower case. Kits are found by these. */
  carries: string[];
  /** Those that the ruleset names in `needsFacts.worker`. */
  facts?: Values;
}

export interface Situation {
  task: Task;
  coin: number;
  /** Absent for a project with no item. */
  subject?: Subject;
  /** The condition of the item being repaired or improved. */
  condition?: Values;
  /** Absent unless something is made from a blueprint. */
  recipe?: Recipe;
  /** What a source can give, where the task is to gather. */
  finds?: FindRow[];
  /** What a downtime activity costs and gives. */
  activity?: ActivityPlan;
  /** The lead first. */
  crew: Worker[];
  /** Job fields set by a blueprint or in the dialog. They win over whatever would be worked out. */
  given: Values;
}

/** `id` is one of the ask's `outcomes`. `value` is whatever else `step` needs, such as a saving earned. */
export type Outcome = { id: string; value?: number };

/** One of the things that a draw can give. `weight` is a whole number. */
export type DrawRow = { id: string; label: Text; weight: number; tone?: "great" | "good" | "bad" | "awful" };

/** A row of a source. `count` is a whole number, or a sum of dice. */
export type FindRow = { label: Text; weight: number; count: string; dc?: number };

/**
 * Something that must be answered for the work to go on. Asks with different ids are all open at once, as for a team.
 * Asks that share an id are alternatives, best first: any one of those people may answer.
 */
export type Ask = {
  id: string;
  /** Who answers, as a place in the crew. */
  who: number;
  label: Text;
  /** The working time that answering in full takes, and whose time it is. */
  minutes: number;
  workers: number[];
} & (
  | {
      kind: "roll";
      formula: string;
      /** The number that the margin is measured from. */
      against: number;
      /** True when low totals pass. */
      under: boolean;
      outcomes: { id: string; label: Text; tone: "great" | "good" | "bad" | "awful" }[];
      /** Said on the card, such as a bonus that was left out. */
      notes: Text[];
      /** Set by `drawAsk`. The module then judges the roll and gives its odds, and there is no number to beat. */
      rows?: DrawRow[];
      /** It settles what the roll before it gave. It is rolled along with that one, and is no check of its own. */
      follows?: boolean;
      /** It is no test of anyone's skill, so a card folds it away. */
      minor?: boolean;
    }
  /** `chosen` is the option already in force, where the choice stays open. It is not offered again. */
  | { kind: "choice"; options: { value: string; label: Text }[]; usual: string; chosen?: string }
  | { kind: "labour" }
  /** With `quoted`, the user agreed to it at the start, so what is missing is bought without asking. */
  | { kind: "supply"; coins: number; quoted?: boolean }
);

export type RollAsk = Extract<Ask, { kind: "roll" }>;

export type Input =
  | { kind: "roll"; ask: RollAsk; outcome: Outcome }
  | { kind: "choice"; ask: Ask; value: string }
  /** Fewer minutes than were asked for pauses the work. */
  | { kind: "labour"; ask: Ask; minutes: number }
  | { kind: "supply"; ask: Ask }
  /**
   * The whole job again, after a change of lead, crew or `amend` fields. `moved` gives the new place of each named
   * member of the old crew, the lead first, or null for one who has left.
   */
  | { kind: "amend"; job: Job; moved?: (number | null)[] }
  /** `begun`: downtime has gone towards a check that is not yet rolled, which the state cannot know. */
  | { kind: "cancel"; begun?: boolean };

export type Ending = "finished" | "ruined" | "cancelled";

/** `coins` are whole smallest coins. Whatever is still held at the end has been used up. */
export type Effect =
  | { kind: "time"; minutes: number; workers: number[] }
  | { kind: "lose"; coins: number }
  | { kind: "return"; coins: number }
  | { kind: "pay"; coins: number; reason: Text }
  /** Into the lead's purse. */
  | { kind: "earn"; coins: number }
  | { kind: "tire"; workers: number[] }
  /** On one card, a note takes the place of an earlier one with the same `topic`, and is folded away if the work ends. */
  | { kind: "note"; text: Text; topic?: string }
  | { kind: "tell-gm"; text: Text }
  /**
   * The product, or the item worked on, takes this condition. `quality` is counted by the forecast. Without `outputs`,
   * a craft gives the quoted quantity of the product and of each by-product, with the outputs of a critical success
   * if its last check was one.
   */
  | { kind: "deliver"; condition: Values; quality?: string; outputs?: Delivery[] }
  /** `ingredientsBack` is a share from 0 to 1. Without it, ingredients share the fate of the materials. */
  | { kind: "end"; status: Ending; ingredientsBack?: number };

export interface Stepped<State> {
  state: State;
  effects: Effect[];
}

export interface Progress {
  /** From 0 to 1. */
  done: number;
  label: Text;
  /** For work counted in units: how many are left, and how many the schedule first had. It draws the chart. */
  units?: { left: number; planned: number; minutesEach: number };
}

export interface MaterialRules {
  /** What the market lists, sold here or not. */
  stocks(settings: Values): Stock[];
  name(stock: Stock): Text;
  /** One unit of the Item that holds the stock: its worth in the main currency, and its weight in pounds. */
  unit(stock: Stock, settings: Values): { worth: number; weight: number };
  /** The percentage added to face value here, or why it is not sold. */
  markup(stock: Stock, settings: Values): number | Text;
  /** What a source gives when it names no kind. Without it, the first of `stocks`. */
  scavenged?: Stock[];
}

/** An example item or kit that a GM can add to a world. */
export interface Starter {
  name: Text;
  price: number;
  category: Subject["category"];
  consumable?: boolean;
  tags?: string[];
  /** Job fields that its blueprint sets. */
  fields?: Values;
}

/** What a project keeps for its ruleset. */
export type StoredWork = { job: Job; settings: Values; state: Json };

/** What lies ahead of a project, roughly, so that the forecast can decline before it begins. */
export interface Outlook {
  /** How many checks are likely to be rolled. */
  checks: number;
  /** How many calls of `step` it takes to reach every state. */
  moves?: number;
  /** The work makes no progress on average, so it may never end. */
  stalls?: boolean;
  /** Qualities to report even when their chance is 0. */
  qualities?: string[];
}

/**
 * `settings` holds the values of the ruleset's own `settings` and of those common to all. `State` is plain JSON that
 * a project stores. It holds no elapsed time and no history, so that the forecast can merge equal states.
 */
export interface Ruleset<State = Json> {
  id: string;
  name: Text;
  /** What it is like to play, in one line, for the welcome. */
  summary?: Text;
  /** Raised when projects that an earlier release stored need `migrate`. Without it, 1. */
  version?: number;
  /** Brings what a project of version `from` keeps up to date. Its `state` is null until it starts. */
  migrate?(stored: StoredWork, from: number): StoredWork;
  tasks: Task[];
  /** False when a project may have no item and no price. */
  needsItem: boolean;
  /** It works nothing out from a price, so it makes only what a blueprint spells out. */
  needsBlueprint?: boolean;
  /** The names of the facts that it reads. It is offered only in a game system whose adapter gives them all. */
  needsFacts?: { item?: string[]; worker?: string[] };
  /** The id of the game system whose own rules these are. It is proposed to a new world of that system. */
  system?: string;
  /** It quotes an artisan's work on an item that has no recipe, where the game system has no rules of its own. */
  isFallback?: boolean;
  /** It runs what a place offers under any ruleset, and is never chosen for crafting. */
  ofPlace?: "gathering" | "commission" | "activity";
  /** Its requirements hold on every day of work, so the job is quoted again from the sheets before each step. */
  rereadsWorkers?: boolean;
  /** How much the GM approves, unless they say otherwise. */
  approval: "every" | "start" | "never";
  settings: SettingField[];
  /** A crafter's numbers: typed on the actor, or read from a data path. */
  profile: Field[];
  materials?: MaterialRules;
  /** What its game calls money, which is proposed in a system that does not say. */
  coin?: Text;
  starters: Starter[];
  /** In gold pieces, what all the parts of a creature with this challenge rating or level are worth in its game. */
  harvestWorth?(challenge: number): number;
  /** Its game's downtime activities, which a world of its `system` comes with. `say` gives words in the user's language. */
  activities?(say: (key: string) => string): BuiltInActivity[];
  /** Every field that a job can have, or with `job`, those that matter for it. */
  fields(job?: Job): JobField[];
  /** The ways in which another character can join; the first is usual. Empty when nobody can. */
  roles(job: Job): { id: string; label: Text }[];
  jobFor(situation: Situation, settings: Values): Job;
  /** Never throws: bad fields are among the reasons. `overrule` waives what the GM may waive. */
  quote(job: Job, settings: Values): Quote | Refusal;
  /** It is listed with the job's other needs, so that it can be bought or borrowed. `quote` still does the refusing. */
  missingEquipment?(job: Job, settings: Values): MissingEquipment[];
  /** The minutes of this job's time that fill one day of the calendar. */
  dayMinutes(job: Job, settings: Values): number;
  start(job: Job, settings: Values): State;
  /** Checks stored state; undefined when it is damaged. */
  readState(stored: unknown): State | undefined;
  /** Empty when the work has ended or is paused. */
  asks(state: State, job: Job, settings: Values): Ask[];
  judge(state: State, ask: RollAsk, rolled: Rolled, job: Job, settings: Values): Outcome;
  /** Undefined for a formula that cannot be worked out. */
  odds(state: State, ask: RollAsk, job: Job, settings: Values): [Outcome, number][] | undefined;
  step(state: State, input: Input, job: Job, settings: Values): Stepped<State>;
  progress(state: State, job: Job, settings: Values): Progress;
  outlook?(state: State, job: Job, settings: Values): Outlook;
  /** Equal for states with the same future, cancelling aside. Without it, the forecast compares whole states. */
  mergeKey?(state: State): string | number;
}

export function line(figure: Line["figure"], rule: number, key: string, values?: Record<string, Value>): Line {
  return { figure, rule, text: values ? { key, values } : { key } };
}
