declare namespace foundry.utils {
  function randomID(): string;
  function escapeHTML(text: string): string;
  function saveDataToFile(data: string, type: string, filename: string): void;
}

declare namespace foundry.applications.handlebars {
  function renderTemplate(path: string, context: object): Promise<string>;
  /** With an object, each template becomes a partial under its key. */
  function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown>;
}

declare namespace foundry.applications.ux.TextEditor.implementation {
  function getDragEventData(event: DragEvent): PlainData;
}

declare namespace foundry.applications.apps.FilePicker {
  const implementation: new (options: { type: "image"; current: string; callback(path: string): void }) => {
    render(force: boolean): unknown;
  };
}

declare namespace foundry.applications.api {
  class ApplicationV2 {
    constructor(options?: PlainData);
    element: HTMLElement;
    render(force?: boolean): Promise<this>;
    close(options?: { animate?: boolean }): Promise<this>;
    bringToFront(): void;
    protected _renderHTML(context: object, options: PlainData): Promise<unknown>;
    protected _replaceHTML(result: never, content: HTMLElement, options: PlainData): void;
    protected _onFirstRender(context: object, options: PlainData): Promise<void> | void;
    protected _onClose(options: PlainData): void;
  }
}
