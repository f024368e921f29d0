import type { SystemAdapter } from "../model/ports/adapter";
import type {
  ActivityInfo,
  ConditionInfo,
  FindInfo,
  ImportResult,
  MaterialInfo,
  PlaceInfo,
  ProjectInfo,
  SourceInfo,
} from "../model/ports/api-info";
import type { Forecast, Job, Quote, Refusal, Ruleset, Text, Values } from "../rules";
import type { WearRules } from "../rules/contract/wear";

export type * from "../rules";
export type { ActivityInfo, ConditionInfo, FindInfo, ImportResult, MaterialInfo, PlaceInfo, ProjectInfo, SourceInfo };
export type * from "../model/ports/adapter";

/** A Foundry document, or its UUID. */
export type Document = string | { uuid: string };

/** Job fields, and these. */
export interface Choices {
  [field: string]: unknown;
  ruleset?: string;
  /** The label of one of the item's blueprints. Without it, the first that the character knows. */
  blueprint?: string;
  /** Buys what is short first. */
  buyMissing?: boolean;
  /** The other characters on the project. */
  with?: (Document | { actor: Document; role: string })[];
  fromStash?: boolean;
  toStash?: boolean;
  /** Carried items that the player picks to be used up as ingredients, although they are not plain. */
  use?: Document[];
  /** The spell that a blank scroll or wand is to hold. */
  spell?: Document;
  /** The name of the enchantment, where the item has several. */
  enchantment?: string;
  /** The carried item that an enchantment or rune goes on, or the entry of a plain item to buy for it. */
  onto?: Document;
  /** The carried item that a rune is moved from. */
  from?: Document;
  /** For a project with no item. */
  name?: string;
  /** For a GM: waives what stands in the way. */
  overrule?: boolean;
}

/** What it leaves out stays as it is, in a place that has its `id` or else its name. */
export interface PlaceInput {
  id?: string;
  name?: string;
  hidden?: boolean;
  /** A scene, its UUID or its id. */
  scene?: Document | null;
  /** By ruleset, the settings that describe a place. */
  rules?: Record<string, Values>;
  sources?: (Partial<Omit<SourceInfo, "finds" | "tool">> & {
    tool?: Document | null;
    finds?: (Omit<FindInfo, "item"> & { item?: Document })[];
  })[];
  merchants?: { actor: Document; markup?: number; endless?: boolean }[];
  artisans?: { id?: string; name?: string; actor?: Document; markup?: number }[];
}

/** Each rejects, having changed nothing, with an error whose message names every cause. */
export interface Commands {
  craft(actor: Document, item: Document | null, choices?: Choices): Promise<ProjectInfo>;
  repair(actor: Document, item: Document, choices?: Choices): Promise<ProjectInfo>;
  work(actor: Document, projectId: string): Promise<ProjectInfo>;
  answer(actor: Document, projectId: string, askId: string, value: string): Promise<ProjectInfo>;
  cancel(actor: Document, projectId: string): Promise<void>;
  /** For GMs. Ends any project, even one that cannot go on, and gives back what it holds. */
  discard(actor: Document, projectId: string): Promise<void>;
  approve(actor: Document, projectId: string): Promise<void>;
  undo(actor: Document): Promise<void>;
  /** `passed` is null for a player who rolls blind. */
  checkReliability(item: Document): Promise<{ passed: boolean | null }>;
  salvage(item: Document, count?: number): Promise<void>;
  /** `item` is a formula that the actor carries. */
  learn(actor: Document, item: Document): Promise<void>;
  /** For GMs. */
  savePlace(place: PlaceInput): Promise<PlaceInfo>;
  /** For GMs. */
  goTo(placeId: string): Promise<void>;
  /** `source` is the id of a source where the party is, or a creature to harvest. With no `attempts`, one is made. */
  gather(
    actor: Document,
    source: Document,
    choices?: { attempts?: number; with?: Document[]; toStash?: boolean },
  ): Promise<ProjectInfo>;
  /** For GMs. With no `actors`, the whole party. With no `clock`, as the board has it. */
  passDays(days: number, options?: { actors?: Document[]; clock?: boolean }): Promise<void>;
  /** For GMs. With the id or name of an activity that there is, it replaces that one. */
  saveActivity(activity: Partial<ActivityInfo>): Promise<ActivityInfo>;
  /** `option` and `skill` both name one of the activity's options: a kind of job, a skill, a language or a tool. */
  startActivity(
    actor: Document,
    id: string,
    choices?: {
      days?: number;
      option?: string;
      skill?: string;
      level?: number;
      assurance?: boolean;
      question?: string;
    },
  ): Promise<ProjectInfo>;
  /** `artisan` is the id of one where the party is. With none, the first. */
  commission(actor: Document, item: Document, choices?: Choices & { artisan?: string }): Promise<ProjectInfo>;
  /** `item` is a merchant's own, or its entry. With no `merchant`, the cheapest who has enough. */
  buy(actor: Document, item: Document, options?: { quantity?: number; merchant?: Document }): Promise<void>;
  /** For GMs. Takes a file, or its text. `create` makes the products, ingredients and finds that the world lacks. */
  importBlueprints(textOrFile: string | Blob, options?: { create?: boolean }): Promise<ImportResult>;
}

export interface Api extends Commands {
  quote(job: Job): Quote | Refusal;
  forecast(job: Job): Forecast | Refusal;
  jobFor(actor: Document, item: Document | null, choices?: Choices): Job;
  projects(actor: Document): ProjectInfo[];
  materials(actor: Document): MaterialInfo[];
  condition(item: Document): ConditionInfo;
  /** Those that the user knows, by name. */
  places(): PlaceInfo[];
  /** The downtime activities that the user can see. */
  activities(): ActivityInfo[];
  /** A quote's line or a refusal's reason, in the user's language. */
  say(text: Text): string;
  /** With no actor, the selected token's or the user's own. */
  open(window: "workshop" | "gear-check" | "overview", actor?: Document): Promise<void>;
  /** The Craft dialog for an item. With no actor, it offers the user's own. */
  open(window: "craft", actor: Document | null | undefined, item: Document): Promise<void>;
  registerRuleset<State>(ruleset: Ruleset<State>): void;
  registerWear(wear: WearRules): void;
  registerSystem(adapter: SystemAdapter): void;
}

/** What each hook, named `make-and-mend.<key>`, is given. All names are UUIDs. */
export interface HookData {
  init: Api;
  /** Return false to veto the start. */
  preStart: { actor: string; source: string | null; name: string; job: Job };
  projectStarted: { actor: string; project: string };
  checkResolved: { actor: string; project: string; outcome: string };
  itemFinished: { actor: string; project: string; item: string };
  itemDamaged: { actor: string; item: string; event: string };
}
