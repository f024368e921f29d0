import { optionsOf } from "../../domain/settings/options";
import { catalogueItems } from "../../foundry/catalogue";
import type { UserData } from "../../model/ports/world";
import { catalogueOf, type Entry } from "../../queries/catalogue";
import type { Typed } from "../../queries/kit/form";
import { prospector, type Prospect } from "../../queries/prospects";
import { makeView, type MakeView, type Toggle } from "../../queries/workshop/make";
import { TOPICS } from "../kit/changes";
import { Cached, type ViewEnv } from "../kit/dependencies";
import { favourites } from "./favourites";

const PAGE = 40;
/** How long one drawing may spend on what is within reach, before it shows what it has and goes on. */
const SLICE_MS = 60;

interface Prospects {
  env: ViewEnv;
  workOut(entry: Entry): Prospect;
  known: WeakMap<Entry, Prospect>;
}

/** One window's catalogue. The list and its prospects are kept until the world changes, so a keystroke costs little. */
export class Catalogue {
  readonly #entries = new Cached<Entry[]>();
  readonly #prospects = new Cached<Prospects>();
  #toggles: Toggle[] = ["reach"];
  #most = PAGE;
  /** The favourites when the list was last begun: a row does not leap away as it is starred. */
  #first = favourites();

  restart(): void {
    this.#most = PAGE;
    this.#first = favourites();
  }

  /** A page beyond what is on the screen, however often it is asked for before the next drawing. */
  showMore(shown: number): void {
    this.#most = shown + PAGE;
  }

  toggle(name: Toggle): void {
    const others = this.#toggles.filter((other) => other !== name);
    this.#toggles = this.#toggles.includes(name) ? others : [...others, name];
  }

  clearToggles(): void {
    this.#toggles = this.#toggles.filter((name) => name === "reach");
    this.restart();
  }

  entries(outer: ViewEnv, user: UserData, actor: string): Promise<Entry[]> {
    return this.#entries.get(outer, actor, async (env) => {
      env.dependOn(TOPICS.entries);
      return catalogueOf(env, user, actor, await catalogueItems(env, optionsOf(env).packs));
    });
  }

  async view(env: ViewEnv, user: UserData, actor: string, typed: Typed, chosen?: string | null): Promise<MakeView> {
    const entries = await this.entries(env, user, actor);
    const prospects = await this.#prospects.get(env, actor, (inner) => ({
      env: inner,
      workOut: prospector(inner, user, actor),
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
    const shown = { toggles: this.#toggles, most: this.#most, first: this.#first };
    const view = makeView(
      env,
      user,
      actor,
      { entries, prospectOf },
      { ...shown, typed, chosen, favourites: favourites() },
    );
    // Prospects read more of the world as they are asked for.
    env.dependOn(...prospects.env.topics);
    return view;
  }
}
