import { liveEnv, me } from "../../foundry/world";
import { actorOf, type Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { JobInput } from "../../model/records/job-input";
import { isOpen } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import type { GatherArgs } from "../../queries/craft/ways";
import {
  GATHER_PREFIX,
  gatherView,
  typedForEnough,
  type GatherOrder,
  type GatherView,
} from "../../queries/gather/view";
import type { Typed } from "../../queries/kit/form";
import { mayJoin } from "../../queries/project/amend";
import { act } from "../kit/act";
import { knownActors, ownActors } from "../kit/actors";
import type { Drop } from "../kit/events";

export const GATHER_PARTIALS = ["gather/form", "craft/people"];

export interface GatherFormOptions extends GatherArgs {
  refresh(): void;
  /** Called once it has been started. `isOpen` when there is still something to do or wait for. */
  done(isOpen: boolean): unknown;
}

/** What has been chosen for one gathering trip. The Gather dialog holds one, and so does the Workshop. */
export class GatherForm {
  readonly source: string;
  #lead: string;
  #crew: JobInput["crew"] = [];
  readonly #typed: Typed = {};

  constructor(private readonly options: GatherFormOptions) {
    const { source, lead, enough } = options;
    this.source = source;
    this.#lead = lead;
    if (enough) this.#typed = typedForEnough(enough);
  }

  view(env: Env, user: UserData): Promise<GatherView> {
    const choices = { source: this.source, lead: this.#lead, crew: this.#crew, typed: this.#typed };
    return gatherView(env, user, { ...choices, own: ownActors(this.#lead), known: knownActors() });
  }

  /** Takes a keystroke or a pick. False when the control is not one of this form's. */
  input(name: string, value: string): boolean {
    if (!name.startsWith(GATHER_PREFIX)) return false;
    if (name === `${GATHER_PREFIX}lead`) this.#lead = value;
    else if (name === `${GATHER_PREFIX}helper`) this.#addHelper(value);
    else this.#typed[name] = value;
    this.options.refresh();
    return true;
  }

  drop({ zone, uuid }: Drop): void {
    if (zone === "craftCrew") this.#addHelper(uuid);
  }

  dismiss(uuid: string): void {
    this.#crew = this.#crew.filter((member) => member.uuid !== uuid);
    this.options.refresh();
  }

  async start(order: GatherOrder): Promise<void> {
    const lead = this.#lead;
    const id = await act("gather", lead, order);
    if (id === undefined) return;
    const project = projectsOf(actorOf(liveEnv(), lead)).find((found) => found.id === id);
    await this.options.done(project !== undefined && isOpen(project));
  }

  #addHelper(uuid: string): void {
    if (mayJoin(liveEnv(), me(), this.#lead, this.#crew, uuid)) this.#crew = [...this.#crew, { uuid, role: "" }];
  }
}
