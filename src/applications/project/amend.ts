import { t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import {
  ADD_MEMBER,
  amendmentOf,
  amendView,
  crewOf,
  mayJoin,
  ROLE_PREFIX,
  type Amending,
  type AmendView,
  type Crew,
} from "../../queries/project/amend";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import { knownActors } from "../kit/actors";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";

/** Changes the crew, tools and the like of a project under way, showing the new schedule first. */
export class AmendProjectWindow extends MakeAndMendWindow<AmendView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-amend"],
    window: { icon: "fa-solid fa-users" },
    position: { width: 480 },
    form: { handler: AmendProjectWindow.#save },
    actions: { removeMember: AmendProjectWindow.#removeMember },
  };

  static override PARTS = { amend: { template: templatePath("project/amend") } };

  readonly #amending: Amending;
  readonly #name: string;

  constructor(lead: string, project: string, name: string) {
    super();
    this.#amending = { lead, project, typed: this.typed };
    this.#name = name;
  }

  override get title(): string {
    return t("crew.title", { name: this.#name });
  }

  protected override _query(env: ViewEnv, user: UserData): AmendView {
    return amendView(env, user, this.#amending, knownActors());
  }

  protected override _hasUnsavedEdits(): boolean {
    return !this.refusal && (this.#amending.crew !== undefined || Object.keys(this.typed).length > 0);
  }

  protected override _onInput(name: string, value: string, control: HTMLInputElement): unknown {
    if (name === ADD_MEMBER) {
      control.value = "";
      return this.#add(value);
    }
    if (!name.startsWith(ROLE_PREFIX)) return super._onInput(name, value, control);
    const place = Number(name.slice(ROLE_PREFIX.length));
    this.#amending.crew = this.#crew().map((member, index) => (index === place ? { ...member, role: value } : member));
    return undefined;
  }

  protected override _onDropDocument({ uuid }: Drop): void {
    this.#add(uuid);
  }

  #crew(): Crew {
    return crewOf(liveEnv(), me(), this.#amending);
  }

  #add(uuid: string): void {
    const crew = this.#crew();
    if (mayJoin(liveEnv(), me(), this.#amending.lead, crew, uuid)) this.#amending.crew = [...crew, { uuid, role: "" }];
  }

  static #removeMember(this: AmendProjectWindow, _event: Event, target: HTMLElement): void {
    const { uuid } = argsOf<{ uuid: string }>(target);
    this.#amending.crew = this.#crew().filter((member) => member.uuid !== uuid);
    this.refresh();
  }

  static async #save(this: AmendProjectWindow): Promise<void> {
    const input = amendmentOf(liveEnv(), me(), this.#amending);
    if (input && (await act("amend", this.#amending.lead, input)) !== undefined) await this.close({ submitted: true });
  }
}

export async function openAmend(lead: string, { id, name }: { id: string; name: string }): Promise<void> {
  await showWindow(`amend ${lead} ${id}`, () => new AmendProjectWindow(lead, id, name));
}
