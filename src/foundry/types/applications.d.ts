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
    static DEFAULT_OPTIONS: PlainData;
    id: string;
    element: HTMLElement;
    rendered: boolean;
    get title(): string;
    render(force?: boolean | { force?: boolean; parts?: string[] }): Promise<this>;
    close(): Promise<this>;
    bringToFront(): void;
    protected _prepareContext(options: PlainData): Promise<object>;
    protected _onFirstRender(context: object, options: PlainData): Promise<void> | void;
    protected _onRender(context: object, options: PlainData): Promise<void> | void;
    protected _onClose(options: PlainData): void;
  }

  function HandlebarsApplicationMixin(base: typeof ApplicationV2): typeof ApplicationV2 & {
    PARTS: Record<string, { template: string; templates?: string[]; scrollable?: string[] }>;
  };

  interface DialogConfig {
    window: { title: string };
    classes?: string[];
    content: string;
    modal?: boolean;
    rejectClose?: boolean;
  }

  const DialogV2: {
    confirm(config: DialogConfig): Promise<boolean | null>;
    /** The form's fields, flat. */
    input(config: DialogConfig & { ok?: { label: string } }): Promise<PlainData | null>;
  };
}
