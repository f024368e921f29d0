import { Refused } from "../../core/refusal";
import { notify } from "../../foundry/chat";
import { loadScript } from "../../foundry/start-up";
import { t } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import {
  exchangeView,
  importInput,
  namesToStore,
  stillSaved,
  type ExchangeState,
  type ExchangeView,
} from "../../queries/blueprints/exchange";
import type { ImportFile } from "../../queries/blueprints/files";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { openBlueprint } from "./editor";
import { askForFormula } from "./formulas";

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
  #file?: ExchangeState["file"] & { parsedFile?: ImportFile };

  get #creates(): boolean {
    return this.typed.creates === "yes";
  }

  protected _query(env: ViewEnv, user: UserData): ExchangeView {
    const { search = "" } = this.typed;
    const tab = this.tabGroups.main ?? "";
    const book = stillSaved(env, this.#book);
    return exchangeView(env, user, {
      tab,
      search,
      page: this.#page,
      creates: this.#creates,
      book,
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
    if (name === "file") return this.#choose(control);
    this.typed[name] = value;
    if (name === "creates") await this.#preview();
  }

  async #choose(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    if (!file) return;
    this.#leftOut.clear();
    try {
      const { readFile } = await importing();
      this.#file = { name: file.name, parsedFile: await readFile(file), problems: [] };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#file = { name: file.name, problems: error.reasons };
    }
    // So that choosing the same file again, once corrected, reads it again.
    input.value = "";
    await this.#preview();
  }

  async #preview(): Promise<void> {
    const [file, creates] = [this.#file, this.#creates];
    if (!file?.parsedFile) return;
    const { previewFile } = await importing();
    const preview = await previewFile(file.parsedFile, creates);
    // Compendiums take a while, and the GM may have chosen again meanwhile.
    if (creates === this.#creates) file.preview = preview;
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

export async function openExchange(): Promise<void> {
  await showWindow("exchange", () => new BlueprintExchange());
}
