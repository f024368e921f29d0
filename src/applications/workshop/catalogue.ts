import type { UserData } from "../../model/ports/world";
import type { PartialJobInput } from "../../model/records/job-input";
import { lister, type Entry, type Listing } from "../../queries/catalogue";
import type { Typed } from "../../queries/kit/form";
import { loadProspector, type Prospect } from "../../queries/prospects";
import { FILTER_NAMES, makeView, type MakeView, type Toggle } from "../../queries/workshop/make";
import { argsOf } from "../kit/actions";
import { Cached, type ViewEnv } from "../kit/dependencies";
import { favourites, toggleFavourite } from "./favourites";

const PAGE = 40;
/** How many more items each render looks at, until the list is whole. */
const ITEMS_PER_RENDER = 1000;
/** How long one drawing may spend on what is within reach, before it shows what it has and goes on. */
const SLICE_MS = 60;

interface Prospects {
  env: ViewEnv;
  workOut(entry: Entry): Prospect;
  known: WeakMap<Entry, Prospect>;
}

/** One window's catalogue. The list and its prospects are kept until the world changes, so a keystroke costs little. */
export class Catalogue {
  readonly #entries = new Cached<{ env: ViewEnv; list(upTo: number): Listing }>();
  #itemsRead = 0;
  readonly #prospects = new Cached<Prospects>();
  #typed: Typed = {};
  #toggles: Toggle[] = ["reach"];
  #most = PAGE;
  /** The favourites when the list was last begun: a row does not leap away as it is starred. */
  #first = favourites();

  constructor(private readonly host: { refresh(): void; scrollToTop(): void }) {}

  #restart(): void {
    this.#most = PAGE;
    this.#first = favourites();
    this.host.scrollToTop();
    this.host.refresh();
  }

  /** False when the control is none of the catalogue's. */
  input(name: string, value: string): boolean {
    if (!Object.values(FILTER_NAMES).includes(name)) return false;
    this.#typed[name] = value;
    this.#restart();
    return true;
  }

  /** A page beyond what is on the screen, however often it is asked for before the next drawing. */
  showMore(shown: number): void {
    this.#most = shown + PAGE;
    this.host.refresh();
  }

  toggle(name: Toggle): void {
    const others = this.#toggles.filter((other) => other !== name);
    this.#toggles = this.#toggles.includes(name) ? others : [...others, name];
    this.#restart();
  }

  clearFilters(): void {
    this.#typed = {};
    this.#toggles = this.#toggles.filter((name) => name === "reach");
    this.#restart();
  }

  async #listing(outer: ViewEnv, user: UserData, actor: string, upTo: number): Promise<Listing> {
    const { env, list } = await this.#entries.get(outer, actor, async (inner) => ({
      env: inner,
      list: lister(inner, user, actor, await inner.world.catalogue()),
    }));
    const listing = list(upTo);
    // The list reads more of the world as it goes on.
    outer.dependOn(...env.topics);
    return listing;
  }

  async entries(env: ViewEnv, user: UserData, actor: string): Promise<Entry[]> {
    return (await this.#listing(env, user, actor, Infinity)).entries;
  }

  async view(env: ViewEnv, user: UserData, actor: string, chosen?: PartialJobInput): Promise<MakeView> {
    this.#itemsRead += ITEMS_PER_RENDER;
    const listing = await this.#listing(env, user, actor, this.#itemsRead);
    const prospects = await this.#prospects.get(env, actor, async (inner) => ({
      env: inner,
      workOut: await loadProspector(inner, user, actor),
      known: new WeakMap(),
    }));
    const { known, workOut } = prospects;
    let spent = 0;
    const prospectOf = (entry: Entry): Prospect | undefined => {
      if (known.has(entry) || spent > SLICE_MS) return known.get(entry);
      const began = performance.now();
      known.set(entry, workOut(entry));
      spent += performance.now() - began;
      return known.get(entry);
    };
    const shown = { typed: this.#typed, toggles: this.#toggles, most: this.#most, first: this.#first };
    const view = makeView(env, user, actor, { ...listing, prospectOf }, { ...shown, chosen, favourites: favourites() });
    // Prospects read more of the world as they are asked for.
    env.dependOn(...prospects.env.topics);
    if (view.searching) setTimeout(() => this.host.refresh());
    return view;
  }
}

interface Host {
  catalogue: Catalogue;
}

export const CATALOGUE_ACTIONS = {
  toggle(this: Host, _event: Event, target: HTMLElement): void {
    this.catalogue.toggle(argsOf<{ name: Toggle }>(target).name);
  },
  showMore(this: Host, _event: Event, target: HTMLElement): void {
    this.catalogue.showMore(argsOf<{ shown: number }>(target).shown);
  },
  clearFilters(this: Host): void {
    this.catalogue.clearFilters();
  },
  favourite: (_event: Event, target: HTMLElement): unknown => toggleFavourite(argsOf<{ entry: string }>(target).entry),
};

/** The list goes on by itself as its end comes near. */
export function showMoreOnScroll({ target }: Event): void {
  const list = target as HTMLElement;
  const isNearEnd = list.scrollHeight - list.scrollTop < 2 * list.clientHeight;
  if (isNearEnd) list.querySelector<HTMLElement>("[data-action=showMore]")?.click();
}
