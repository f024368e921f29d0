import { MODULE_ID } from "../../core/flags";
import { me } from "../../foundry/world";
import type { UserData } from "../../model/ports/world";
import { SHARED_ACTIONS, type Actions } from "./actions";
import { watchWorld } from "./changes";
import { viewEnv, type ViewEnv } from "./dependencies";
import { guardControls } from "./events";
import { morphInto } from "./morph";
import { renderView } from "./templates";

/** Something that is drawn outside a window, as a chat card is. */
export interface LiveView<Context extends object = object> {
  template: string;
  partials?: readonly string[];
  classes: string[];
  actions?: Actions;
  query(env: ViewEnv, user: UserData): Context | Promise<Context>;
  /** Once this is true, it is never looked at again. */
  isFinal?(context: Context): boolean;
}

// The chat log drops old messages without saying so, so an element is watched only while something else holds it.
const watched = new Set<WeakRef<HTMLElement>>();
const followers = new WeakMap<HTMLElement, () => void>();

watchWorld(() => {
  for (const reference of watched) {
    const root = reference.deref();
    const follow = root && followers.get(root);
    if (follow) follow();
    else watched.delete(reference);
  }
});

/** The markup as it would be drawn now. */
export async function markupOf<Context extends object>(view: LiveView<Context>): Promise<string> {
  return renderView(view.template, await view.query(viewEnv(), me()), view.partials);
}

function listen(root: HTMLElement, actions: Actions): void {
  guardControls(root);
  root.addEventListener("click", (event) => {
    const target = (event.target as Element).closest<HTMLElement>("[data-action]");
    const action = actions[target?.dataset.action ?? ""];
    if (!target || !action) return;
    // The chat log has actions of its own.
    event.stopPropagation();
    void action(event, target);
  });
}

/** An element that keeps itself up to date. `first` is for a world other than the live one. */
export async function liveElement<Context extends object>(
  view: LiveView<Context>,
  first: ViewEnv = viewEnv(),
): Promise<HTMLElement> {
  const root = document.createElement("div");
  root.classList.add(MODULE_ID, ...view.classes);
  root.tabIndex = -1;
  listen(root, { ...SHARED_ACTIONS, ...view.actions });
  let latest = first;
  let shown = "";

  async function draw(env: ViewEnv): Promise<void> {
    latest = env;
    const context = await view.query(env, me());
    const html = await renderView(view.template, context, view.partials);
    if (latest !== env) return;
    if (view.isFinal?.(context)) followers.delete(root);
    if (html !== shown) morphInto(root, html);
    shown = html;
  }

  followers.set(root, () => void (latest.isStale() && draw(viewEnv())));
  await draw(first);
  // What changed while it was first drawn may have been read too early.
  followers.get(root)?.();
  if (followers.has(root)) watched.add(new WeakRef(root));
  return root;
}
