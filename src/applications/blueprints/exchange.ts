import { same } from "../../core/json";
import { reasonsAgainst, Refused, valueOf } from "../../core/refusal";
import { text } from "../../core/text";
import { notify } from "../../foundry/chat";
import { loadScript } from "../../foundry/start-up";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import {
  ANSWER_PREFIX,
  exchangeView,
  importInput,
  namesToStore,
  stillSaved,
  type ExchangeState,
  type ExchangeView,
  type ImportOffer,
} from "../../queries/blueprints/exchange";
import type { ImportInput } from "../../queries/blueprints/files";
import { itemNamesLike } from "../../queries/blueprints/list-view";
import { entryNamedBy } from "../../queries/blueprints/lists";
import { field } from "../../queries/kit/form";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { ask } from "../kit/prompt";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { openBlueprint } from "./editor";
import { askForFormula } from "./formulas";
import { foreignOffers, offeredInput, STARTER_OFFER } from "./offers";

// The CSV library is loaded only for someone who imports or exports.
const importing = () => loadScript(import("./importing"));

async function download(_event: Event, target: HTMLElement): Promise<void> {
  const { kind } = argsOf<{ kind: "csv" | "json" }>(target);
  const { exportText } = await loadScript(import("../../queries/blueprints/files"));
  const env = liveEnv();
  const type = kind === "csv" ? "text/csv" : "application/json";
  foundry.utils.saveDataToFile(exportText(env, kind), type, `blueprints.${kind}`);
  const names = namesToStore(env);
  if (names) await act("importBlueprints", null, names);
}

/** Asks which item it is for. */
async function newBlueprint(): Promise<void> {
  const env = liveEnv();
  const entries = await env.world.catalogue();
  const values = await ask({
    title: text("blueprint.new"),
    fields: [field("name", "blueprint.newFor", "text", "", { hint: text("blueprint.newHint") })],
    suggestions: ({ name = "" }) => itemNamesLike(entries, name),
    check: ({ name }) => reasonsAgainst(() => valueOf(entryNamedBy(env, entries, String(name)))),
    ok: text("blueprint.new"),
  });
  if (values) await openBlueprint(valueOf(entryNamedBy(env, entries, String(values.name))).uuid);
}

function edit(_event: Event, target: HTMLElement): Promise<void> {
  return openBlueprint(argsOf<{ key: string }>(target).key);
}

/** Lists the blueprints, and imports and exports them. */
export class BlueprintExchange extends MakeAndMendWindow<ExchangeView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-exchange"],
    window: { title: "MAKE_AND_MEND.exchange.title", icon: "fa-solid fa-scroll" },
    position: { width: 620, height: 620 },
    actions: {
      download,
      edit,
      newBlueprint,
      openOffer: BlueprintExchange.#openOffer,
      closeFile: BlueprintExchange.#closeFile,
      pickForBook: BlueprintExchange.#pickForBook,
      makeBook: BlueprintExchange.#makeBook,
      leaveOut: BlueprintExchange.#leaveOut,
      turnPage: BlueprintExchange.#turnPage,
      importFile: BlueprintExchange.#importFile,
    },
  };
  static override PARTS = { main: { template: templatePath("blueprints/exchange") } };
  static override TABS = {
    main: {
      initial: "list",
      tabs: [
        { id: "list", icon: "fa-solid fa-list", label: "MAKE_AND_MEND.exchange.tab.list" },
        { id: "import", icon: "fa-solid fa-file-import", label: "MAKE_AND_MEND.exchange.tab.import" },
        { id: "deleted", icon: "fa-solid fa-trash", label: "MAKE_AND_MEND.exchange.tab.deleted" },
      ],
    },
  };

  #page = 0;
  readonly #book = new Set<string>();
  readonly #leftOut = new Set<string>();
  /** Its preview stays as it was worked out, so that Import does only what it showed. */
  #file?: ExchangeState["file"] & { input?: ImportInput };
  #offers?: Promise<ImportOffer[]>;

  get #creates(): boolean {
    return this.typed.creates === "yes";
  }

  protected async _query(env: ViewEnv, user: UserData): Promise<ExchangeView> {
    this.#offers ??= foreignOffers();
    const offers = [...(await this.#offers), { id: STARTER_OFFER, line: text("exchange.offer.starter") }];
    const { search = "" } = this.typed;
    const tab = this.tabGroups.main ?? "";
    const book = stillSaved(env, this.#book);
    return exchangeView(env, user, {
      tab,
      search,
      page: this.#page,
      creates: this.#creates,
      book,
      offers,
      typed: this.typed,
      file: this.#file,
      leftOut: [...this.#leftOut],
    });
  }

  override changeTab(...args: Parameters<MakeAndMendWindow["changeTab"]>): void {
    this.#page = 0;
    super.changeTab(...args);
  }

  protected override async _onInput(name: string, value: string, control: HTMLInputElement): Promise<void> {
    this.#page = 0;
    const [file] = control.files ?? [];
    if (file) await this.#open(file.name, async () => (await importing()).readFile(file));
    else if (name === "paste") await this.#open(t("exchange.pasted"), () => ({ name: "", text: value }));
    else this.typed[name] = value;
    // So that choosing the same file again, once corrected, reads it again.
    if (file) control.value = "";
    if (name === "creates" || name.startsWith(ANSWER_PREFIX)) await this.#preview();
  }

  /** Other modules' data names many things that are not items here, so those are created unless the GM says otherwise. */
  async openOffer(id: string): Promise<void> {
    this.tabGroups.main = "import";
    this.typed.creates = "yes";
    const input = await offeredInput(id);
    await this.#open(input.name, () => input);
    this.refresh();
  }

  async #open(name: string, read: () => ImportInput | Promise<ImportInput>): Promise<void> {
    this.#leftOut.clear();
    this.typed = { creates: this.typed.creates ?? "no" };
    const file = { name, problems: [] };
    this.#file = file;
    await this.#noting(async () => Object.assign(file, { input: await read() }));
    await this.#preview();
  }

  /** What is refused is said in the window. */
  async #noting(attempt: () => Promise<unknown>): Promise<void> {
    const file = this.#file;
    try {
      await attempt();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (file) Object.assign(file, { problems: error.reasons, preview: undefined });
    }
  }

  async #preview(): Promise<void> {
    const [file, typed] = [this.#file, { ...this.typed }];
    const input = file?.input;
    if (!input) return;
    const given = Object.entries(typed).filter(([name]) => name.startsWith(ANSWER_PREFIX));
    const answers = Object.fromEntries(given.map(([name, value]) => [name.slice(ANSWER_PREFIX.length), value]));
    await this.#noting(async () => {
      const preview = await (await importing()).previewInput(input, { creates: this.#creates, answers });
      // Compendiums take a while, and the GM may have answered again meanwhile.
      if (same(typed, this.typed)) file.preview = preview;
    });
  }

  static #openOffer(this: BlueprintExchange, _event: Event, target: HTMLElement): Promise<void> {
    return this.openOffer(argsOf<{ id: string }>(target).id);
  }

  static #closeFile(this: BlueprintExchange): void {
    this.#file = undefined;
    this.refresh();
  }

  static #pickForBook(this: BlueprintExchange, _event: Event, target: HTMLElement): void {
    const { key } = argsOf<{ key: string }>(target);
    if (!this.#book.delete(key)) this.#book.add(key);
    this.refresh();
  }

  static async #makeBook(this: BlueprintExchange): Promise<void> {
    if (await askForFormula(stillSaved(liveEnv(), this.#book))) this.#book.clear();
    this.refresh();
  }

  static #leaveOut(this: BlueprintExchange, _event: Event, target: HTMLElement): void {
    const { id } = argsOf<{ id: string }>(target);
    if (!this.#leftOut.delete(id)) this.#leftOut.add(id);
    this.refresh();
  }

  static #turnPage(this: BlueprintExchange, _event: Event, target: HTMLElement): void {
    this.#page = argsOf<{ page: number }>(target).page;
    this.element.querySelector(".mm-body")?.scrollTo(0, 0);
    this.refresh();
  }

  static async #importFile(this: BlueprintExchange): Promise<void> {
    const preview = this.#file?.preview;
    if (!preview) return;
    const count = await act("importBlueprints", null, importInput(preview, [...this.#leftOut]));
    if (typeof count === "number")
      notify("info", t(count > preview.rows.length ? "exchange.importedMixed" : "exchange.imported", { count }));
    await this.#preview();
    this.refresh();
  }
}

/** With an offer, it opens on the preview of that. */
export async function openExchange(offer?: string): Promise<void> {
  const window = await showWindow("exchange", () => new BlueprintExchange());
  if (offer) await window.openOffer(offer);
}
