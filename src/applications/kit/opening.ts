/** What opening and "Check this world" need of a window or a dialog. */
export interface Openable {
  /** It is drawn unseen, by "Check this world", and closing it is no answer. */
  onTrial: boolean;
  /** Why its content could not be shown. */
  refusal?: string[];
  element: HTMLElement;
  otherStates?(): (() => unknown)[];
  render(options?: { force?: boolean }): Promise<unknown>;
  close(options?: { animate?: boolean }): Promise<unknown>;
  bringToFront(): void;
}

const open = new Map<string, Openable>();
let takeNext: ((window: Openable) => void) | undefined;

/** Foundry places a window only as it renders, so one whose content grows in between would run off the screen. */
export function keepOnScreen(window: { element: HTMLElement; setPosition(): unknown }): void {
  const { element } = window;
  new ResizeObserver(() => element.isConnected && window.setPosition()).observe(element);
}

/** Opens a window, or brings forward the one that is open under the same key. */
export async function showWindow<Window extends Openable>(key: string, create: () => Window): Promise<Window> {
  if (takeNext) {
    const window = create();
    takeNext(window);
    return window;
  }
  const window = (open.get(key) as Window | undefined) ?? create();
  open.set(key, window);
  await window.render({ force: true });
  window.bringToFront();
  return window;
}

export function forgetWindow(window: Openable): void {
  for (const [key, other] of open) if (other === window) open.delete(key);
}

/** Gives the window that `opener` would open, and keeps it from opening. For "Check this world". */
export function intercept(opener: () => Promise<unknown>): Promise<Openable> {
  return new Promise<Openable>((resolve, reject) => {
    takeNext = (window) => {
      window.onTrial = true;
      resolve(window);
    };
    opener().then(() => reject(new Error("No window was opened.")), reject);
  }).finally(() => {
    takeNext = undefined;
  });
}
