import { Refused } from "../../core/refusal";
import { text, type Text } from "../../core/text";
import { LANGUAGE_ROOT, t } from "../../foundry/words";
import { liveEnv, me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import type { PartialJobInput } from "../../model/records/job-input";
import { isOpen } from "../../model/records/project";
import { projectsOf } from "../../model/records/project-list";
import { downtimeView } from "../../queries/activities/downtime";
import { CRAFT_PREFIX } from "../../queries/craft/state";
import { sourcesView } from "../../queries/gather/sources";
import { GATHER_PREFIX } from "../../queries/gather/view";
import type { Empty, Notice } from "../../queries/kit/widgets";
import { actorName } from "../../queries/names";
import { CRAFTER_PREFIX, crafterEdits, crafterPrefix, crafterView } from "../../queries/workshop/crafter";
import { gearView } from "../../queries/workshop/gear";
import { CHARACTER_PICKER, frameView, type HeaderView } from "../../queries/workshop/header";
import { historyView } from "../../queries/workshop/history";
import { PLACE_PREFIX, placeEdits, placePrefix } from "../../queries/workshop/market";
import { projectsView } from "../../queries/workshop/projects";
import { suppliesView } from "../../queries/workshop/supplies";
import { firstTab, unusedTabs } from "../../queries/workshop/tabs";
import { CRAFT_ACTIONS } from "../craft/dialog";
import { CRAFT_PARTIALS, CraftForm } from "../craft/form";
import { GATHER_ACTIONS } from "../gather/dialog";
import { GATHER_PARTIALS, GatherForm } from "../gather/form";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import type { Drop } from "../kit/events";
import { heldNotices } from "../kit/held";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { PROJECT_PARTIALS } from "../project/actions";
import { WORKSHOP_ACTIONS } from "./actions";
import { Catalogue, CATALOGUE_ACTIONS, showMoreOnScroll } from "./catalogue";

const TAB_ICONS = {
  make: "hammer",
  projects: "gears",
  gather: "leaf",
  downtime: "calendar-days",
  supplies: "boxes-stacked",
  gear: "shield-halved",
  crafter: "graduation-cap",
  history: "clock-rotate-left",
};

type TabId = keyof typeof TAB_ICONS;

/** Beside these, the open tab's view is under its id. */
interface WorkshopView {
  header: HeaderView;
  problems: Text[];
  notices: Notice[];
}

const OWN_PARTIALS = [...Object.keys(TAB_ICONS), "shopping", "form-box", "group"].map((name) => `workshop/${name}`);

const LEAD_PICKER = `${CRAFT_PREFIX}lead`;
const GATHERER_PICKER = `${GATHER_PREFIX}lead`;

function openCount(actor: string): number {
  const holder = liveEnv().world.actor(actor);
  return holder ? projectsOf(holder).filter(isOpen).length : 0;
}

/** What is refused says so in its own pane, and leaves the list to choose from. */
async function paneOf(view: Promise<object> | undefined, empty: Empty): Promise<{ form?: object; empty?: Empty }> {
  if (!view) return { empty };
  try {
    return { form: await view };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { empty: { icon: "triangle-exclamation", line: { sentences: error.reasons } } };
  }
}

function dateOf(at: number): string {
  return new Date(at).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" });
}

/** A window can turn to another character, so they are told apart by a key of their own. */
const windowKeys = new Map<WorkshopWindow, string>();
let lastKey = 0;

/** One character's catalogue, projects, supplies and gear. */
export class WorkshopWindow extends MakeAndMendWindow<WorkshopView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-workshop"],
    window: { icon: "fa-solid fa-toolbox" },
    position: { width: 960, height: 690 },
    actions: {
      ...WORKSHOP_ACTIONS,
      ...CATALOGUE_ACTIONS,
      ...CRAFT_ACTIONS,
      ...GATHER_ACTIONS,
      chooseSource: WorkshopWindow.#chooseSource,
      choose: WorkshopWindow.#choose,
      showTab: WorkshopWindow.#showTab,
      savePlace: WorkshopWindow.#savePlace,
      saveCrafter: WorkshopWindow.#saveCrafter,
    },
  };

  static override PARTS = {
    header: { template: templatePath("workshop/header") },
    tabs: { template: templatePath("workshop/tabs") },
  };

  static override PARTIALS = [...OWN_PARTIALS, ...PROJECT_PARTIALS, ...CRAFT_PARTIALS, ...GATHER_PARTIALS];

  static override TABS = {
    main: {
      initial: "make",
      tabs: Object.entries(TAB_ICONS).map(([id, icon]) => ({
        id,
        icon: `fa-solid fa-${icon}`,
        label: `${LANGUAGE_ROOT}.bench.tabs.${id}`,
      })),
    },
  };

  readonly catalogue = new Catalogue({
    refresh: () => this.refresh(),
    scrollToTop: () => this.element?.querySelector(".mm-catalogue-list")?.scrollTo(0, 0),
  });

  /** What is chosen on the Make tab. */
  craft?: CraftForm;
  /** What is chosen on the Gather tab. */
  gather?: GatherForm;
  /** Each choice is drawn afresh, without the folds and scrolling of the last. */
  #paneCount = 0;
  #unusedTabs: string[] = [];

  constructor(public actor: string) {
    super();
    this.tabGroups.main = firstTab(liveEnv(), me(), actor);
  }

  override get title(): string {
    return t("bench.title", { name: actorName(liveEnv(), this.actor) });
  }

  protected async _query(env: ViewEnv, user: UserData): Promise<WorkshopView> {
    const { notices, ...frame } = frameView(env, env.reader, user, this.actor);
    this.#unusedTabs = unusedTabs(env, this.actor);
    return { ...frame, notices: [...notices, ...heldNotices(env)], ...(await this.#tabView(env, user)) };
  }

  protected override _showsTab(id: string): boolean {
    return id === this.tabGroups.main || !this.#unusedTabs.includes(id);
  }

  async #tabView(env: ViewEnv, user: UserData): Promise<object> {
    const { actor, typed } = this;
    const tab = this.tabGroups.main as TabId;
    const views: Record<TabId, () => object> = {
      make: () => this.#makeView(env, user),
      projects: () => projectsView(env, user, actor),
      gather: () => this.#gatherView(env, user),
      downtime: () => downtimeView(env, user, actor, typed),
      supplies: async () => suppliesView(env, user, actor, await this.catalogue.entries(env, user, actor), typed),
      gear: () => gearView(env, user, actor),
      crafter: () => crafterView(env, user, actor, typed),
      history: () => historyView(env, user, actor, dateOf),
    };
    return { [tab]: await views[tab]() };
  }

  async #makeView(env: ViewEnv, user: UserData): Promise<object> {
    const list = await this.catalogue.view(env, user, this.actor, this.craft?.jobInput);
    return {
      list,
      pane: {
        id: this.#paneCount,
        ...(await paneOf(this.craft?.view(env, user), { icon: "hammer", line: text("catalogue.choose") })),
      },
    };
  }

  async #gatherView(env: ViewEnv, user: UserData): Promise<object> {
    const list = sourcesView(env, user, this.gather?.source);
    const empty = { icon: "leaf", line: text("gather.choose") };
    return { list, pane: { id: this.gather?.source, ...(await paneOf(this.gather?.view(env, user), empty)) } };
  }

  protected override _onInput(name: string, value: string): void {
    if (name === CHARACTER_PICKER || name === LEAD_PICKER || name === GATHERER_PICKER) {
      this.actor = value;
      this.craft?.input(LEAD_PICKER, value);
      this.gather?.input(GATHERER_PICKER, value);
    } else if (![this.catalogue, this.craft, this.gather].some((part) => part?.input(name, value))) {
      this.typed[name] = value;
    }
  }

  protected override _onDropDocument(drop: Drop): void {
    if (this.tabGroups.main === "gather") this.gather?.drop(drop);
    else if (drop.zone !== "product") this.craft?.drop(drop);
    else if (drop.type === "Item") this.#openPane({ item: drop.uuid });
  }

  protected override _hasUnsavedEdits(): boolean {
    return Object.keys(this.typed).some((name) => name.startsWith(CRAFTER_PREFIX) || name.startsWith(PLACE_PREFIX));
  }

  protected override async _onFirstRender(...args: Parameters<MakeAndMendWindow["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    this.element.addEventListener("scroll", showMoreOnScroll, { capture: true });
  }

  protected override _onClose(...args: Parameters<MakeAndMendWindow["_onClose"]>): void {
    super._onClose(...args);
    windowKeys.delete(this);
  }

  #openPane(jobInput: PartialJobInput): void {
    const openBefore = openCount(this.actor);
    const form = new CraftForm({
      jobInput,
      lead: this.actor,
      refresh: () => this.refresh(),
      done: () => {
        // Something else may have been chosen while the order was on its way.
        if (this.craft !== form) return;
        this.craft = undefined;
        // Whoever saves one thing for later, or makes it on the spot, is likely to look for the next.
        if (openCount(this.actor) > openBefore) this.show("projects");
        this.refresh();
      },
    });
    this.craft = form;
    this.#paneCount += 1;
    this.show("make");
  }

  show(tab: TabId): void {
    this.tabGroups.main = tab;
    this.refresh();
  }

  #forgetTyped(prefix: string): void {
    this.typed = Object.fromEntries(Object.entries(this.typed).filter(([name]) => !name.startsWith(prefix)));
    this.refresh();
  }

  static #choose(this: WorkshopWindow, _event: Event, target: HTMLElement): void {
    this.#openPane(argsOf<{ jobInput: PartialJobInput }>(target).jobInput);
  }

  static #chooseSource(this: WorkshopWindow, _event: Event, target: HTMLElement): void {
    const { source } = argsOf<{ source: string }>(target);
    // Whoever has just gathered is likely to try again, so only work that is left open leads away.
    const done = (isOpen: boolean): void => this.show(isOpen ? "projects" : "gather");
    this.gather = new GatherForm({ source, lead: this.actor, refresh: () => this.refresh(), done });
    this.refresh();
  }

  static #showTab(this: WorkshopWindow, _event: Event, target: HTMLElement): void {
    this.show(argsOf<{ id: TabId }>(target).id);
  }

  static async #savePlace(this: WorkshopWindow, _event: Event, target: HTMLElement): Promise<void> {
    const { ruleset } = argsOf<{ ruleset: string }>(target);
    const { values, problems } = placeEdits(liveEnv(), ruleset, this.typed);
    if (problems.length) return;
    const saved = await act("configure", null, { [`rules:${ruleset}`]: values });
    if (saved !== undefined) this.#forgetTyped(placePrefix(ruleset));
  }

  static async #saveCrafter(this: WorkshopWindow): Promise<void> {
    const { actor } = this;
    const { input, problems } = crafterEdits(liveEnv(), actor, this.typed);
    if (problems.length) return;
    if ((await act("setCrafter", actor, input)) !== undefined) this.#forgetTyped(crafterPrefix(actor));
  }
}

export async function openWorkshop(asked: string, tab?: TabId): Promise<void> {
  const actor = liveEnv().world.actor(asked)?.trueForm ?? asked;
  const [, openKey] = [...windowKeys].find(([window]) => window.actor === actor) ?? [];
  lastKey += 1;
  const key = openKey ?? `workshop ${lastKey}`;
  const workshop = await showWindow(key, () => {
    const window = new WorkshopWindow(actor);
    windowKeys.set(window, key);
    return window;
  });
  if (tab) workshop.show(tab);
}
