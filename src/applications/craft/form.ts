import * as v from "valibot";
import { liveEnv, me } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { JobInput, type PartialJobInput } from "../../model/records/job-input";
import { choiceOf, CRAFT_PREFIX, craftStateFor, JOB_PREFIX, type CraftState } from "../../queries/craft/state";
import { craftView, type CraftView } from "../../queries/craft/view";
import type { Typed } from "../../queries/kit/form";
import { mayJoin } from "../../queries/project/amend";
import { knownActors, ownActors } from "../kit/actors";
import type { Drop } from "../kit/events";
import { Forecaster } from "./forecasts";

export const CRAFT_PARTIALS = ["craft/form", "craft/chain", "craft/identity", "craft/people"];

export interface CraftFormOptions {
  jobInput: PartialJobInput;
  lead?: string;
  /** The entry of the lead's shopping list that this is. */
  shoppingEntry?: string;
  refresh(): void;
  /** Called once the job has been started, or saved for later. */
  done(): unknown;
}

/** The character last chosen, who is likely the next too. */
let lastLead: string | undefined;

/** What has been chosen for one job. The Craft dialog holds one, and so does the Workshop. */
export class CraftForm {
  #jobInput: JobInput;
  #lead?: string;
  #typed: Typed = {};
  readonly #forecaster: Forecaster;

  constructor(readonly options: CraftFormOptions) {
    this.#jobInput = v.parse(JobInput, options.jobInput);
    this.#lead = options.lead;
    this.#forecaster = new Forecaster(() => options.refresh());
  }

  get jobInput(): JobInput {
    return this.#jobInput;
  }

  /** The job as it stands, which may be a keystroke ahead of the screen. */
  async craftState(env: Env = liveEnv(), user: UserData = me()): Promise<CraftState> {
    const holder = env.world.peek(this.#jobInput.item ?? "")?.actor;
    const craftState = await craftStateFor(env, user, {
      jobInput: this.#jobInput,
      typed: this.#typed,
      own: ownActors(this.#lead, holder, lastLead),
      known: knownActors(),
      isOnShoppingList: this.options.shoppingEntry !== undefined,
    });
    // Selecting another token must not change who pays.
    this.#lead ??= craftState.lead;
    return craftState;
  }

  async view(env: Env, user: UserData): Promise<CraftView> {
    return craftView(await this.craftState(env, user), this.#forecaster.begin());
  }

  change(changes: Partial<JobInput>): void {
    this.#jobInput = { ...this.#jobInput, ...changes };
    this.options.refresh();
  }

  setField(name: string, value: number | string): void {
    this.#typed[JOB_PREFIX + name] = String(value);
    this.options.refresh();
  }

  /** Takes a keystroke or a pick. False when the control is not one of this form's. */
  input(name: string, value: string): boolean {
    if (!name.startsWith(CRAFT_PREFIX)) return false;
    const [kind = "", ...rest] = name.slice(CRAFT_PREFIX.length).split(".");
    const uuid = rest.join(".");
    const { crew, use } = this.#jobInput;
    const isTicked = value === "yes";
    const handlers: Record<string, () => void> = {
      job: () => Object.assign(this.#typed, { [name]: value }),
      lead: () => this.#setLead(value),
      ruleset: () => this.#setRuleset(value),
      helper: () => this.#addHelper(value),
      role: () => this.change({ crew: crew.map((member) => (member.uuid === uuid ? { uuid, role: value } : member)) }),
      use: () => this.change({ use: [...use.filter((other) => other !== uuid), ...(isTicked ? [uuid] : [])] }),
      blueprint: () => this.change({ blueprint: value, use: [] }),
      blank: () => this.change({ item: value, spell: uuid, blueprint: undefined }),
      spell: () => this.change({ spell: value }),
      enchantment: () => this.change({ enchantment: value }),
      onto: () => this.change({ onto: value }),
      from: () => this.change({ from: value }),
      name: () => this.change({ name: value }),
      target: () => this.change({ target: value }),
      fromStash: () => this.change({ fromStash: isTicked }),
      toStash: () => this.change({ toStash: isTicked }),
    };
    handlers[kind]?.();
    return true;
  }

  drop({ zone, uuid, type }: Drop): void {
    if (zone === "craftCrew") this.#addHelper(uuid);
    if (zone === "craftProduct" && type === "Item") this.#choose(uuid);
    if (zone !== "craftIdentity") return;
    const isProduct = type === "Item" && !uuid.includes("Actor.");
    this.change(isProduct ? { item: uuid } : { target: uuid });
  }

  #setLead(uuid: string): void {
    this.#lead = uuid;
    lastLead = uuid;
    this.change({
      crew: this.#jobInput.crew.filter((member) => member.uuid !== uuid),
      use: [],
      from: "",
      blueprint: undefined,
    });
  }

  #choose(uuid: string): void {
    this.change(choiceOf(liveEnv(), uuid));
  }

  #setRuleset(ruleset: string): void {
    this.#typed = {};
    this.change({ ruleset, given: {}, crew: [] });
  }

  #addHelper(uuid: string): void {
    const { crew } = this.#jobInput;
    if (mayJoin(liveEnv(), me(), this.#lead ?? "", crew, uuid)) this.change({ crew: [...crew, { uuid, role: "" }] });
  }
}
