import type { HostDocument, Sheet } from "../../client/document";
import type { Data } from "../../common/data";
import { h, icon, redraw, type Child } from "../dom";
import { localize, onWrites, tab } from "../tab";
import { ApplicationV2, classesOf } from "./application";
import { Frame } from "./frame";
import { sheetBody, takeDrop } from "./sheet-bodies";

interface HeaderButton {
  label: string;
  class: string;
  icon: string;
  onclick(event: Event): unknown;
}

const positionOf = ({ documentName }: HostDocument) =>
  documentName === "Item" ? { width: 440 } : { width: 560, height: 520 };
const titleOf = (document: HostDocument) =>
  document.documentName === "Actor" && document.parent ? `[Token] ${document.parent.name}` : document.name;
const idOf = ({ uuid }: HostDocument) => `sheet-${uuid.replaceAll(".", "-")}`;

function acceptDrops(element: HTMLElement, document: HostDocument): void {
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => takeDrop(document, event));
}

class DocumentSheetV2 extends ApplicationV2 {
  constructor(readonly document: HostDocument) {
    const window = { resizable: true };
    super({ id: idOf(document), classes: ["sheet", "host-sheet"], position: positionOf(document), window });
  }

  override get title(): string {
    return titleOf(this.document);
  }

  protected override _renderHTML(): unknown {
    return sheetBody(this.document);
  }

  protected override _replaceHTML(body: Child[], content: HTMLElement): void {
    redraw(content, ...body);
  }

  protected override _onFirstRender(): void {
    if (this.element) acceptDrops(this.element, this.document);
  }
}

/** A sheet of the old kind: always light, with its buttons in the header and no menu. */
class Application {
  readonly object: HostDocument;
  #frame?: Frame;

  constructor(readonly document: HostDocument) {
    this.object = document;
  }

  get rendered(): boolean {
    return this.#frame !== undefined;
  }

  render(force = false): this {
    const first = !this.#frame;
    if (first && !force) return this;
    const frame = (this.#frame ??= this.#createFrame());
    frame.setTitle(titleOf(this.document));
    redraw(frame.content, ...sheetBody(this.document));
    if (first) frame.show(positionOf(this.document));
    else if (force) frame.bringToFront();
    return this;
  }

  close(): void {
    this.#frame?.remove();
    this.#frame = undefined;
  }

  #createFrame(): Frame {
    const element = h("div", { id: idOf(this.document), class: "app window-app sheet host-sheet themed theme-light" });
    const frame = new Frame(element, { resizable: true, close: () => this.close() });
    const buttons: HeaderButton[] = [
      { label: "Close", class: "close", icon: "fas fa-xmark", onclick: () => this.close() },
    ];
    for (const { name } of classesOf(this)) tab.client.hooks.callAll(`get${name}HeaderButtons`, this, buttons);
    for (const entry of buttons) {
      const click = (event: Event) => entry.onclick(event);
      const attributes = { type: "button", class: `header-button control ${entry.class}`, click };
      frame.header.append(h("button", attributes, icon(entry.icon), localize(entry.label)));
    }
    acceptDrops(element, this.document);
    return frame;
  }
}

interface OpenSheet extends Sheet {
  close(): unknown;
}

type SheetClass = new (document: HostDocument) => OpenSheet;

/** Only the names of the classes matter: they decide which hooks fire. */
function createSheet(document: HostDocument): OpenSheet {
  const { sheets } = tab.client.system;
  if (document.documentName !== "Actor" && document.documentName !== "Item") return new DocumentSheetV2(document);
  const { base, chain } = sheets.classes(document);
  const specific = base !== "DocumentSheet";
  const foundry =
    sheets.version === 1
      ? ["FormApplication", "DocumentSheet", base]
      : [...(specific ? [`${base}V2`] : []), "HandlebarsApplication"];
  const Type = [...foundry, ...chain].reduce<SheetClass>(
    (Base, name) => Object.defineProperty(class extends Base {}, "name", { value: name }),
    sheets.version === 1 ? Application : DocumentSheetV2,
  );
  const shortcuts: Data = { [document.documentName.toLowerCase()]: document };
  return Object.assign(new Type(document), shortcuts);
}

const sheets = new Map<HostDocument, OpenSheet>();

export function sheetFor(document: HostDocument): Sheet {
  const sheet = sheets.get(document) ?? createSheet(document);
  sheets.set(document, sheet);
  return sheet;
}

export function watchSheets(): void {
  onWrites(["Actor", "Item", "ActiveEffect"], () => {
    for (const [document, sheet] of sheets) {
      if (document.pack || tab.client.find(document.uuid) === document) sheet.render(false);
      else if (sheets.delete(document)) sheet.close();
    }
  });
}
