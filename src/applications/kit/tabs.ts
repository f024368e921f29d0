import type { Value } from "../../core/text";
import type { Content, Window } from "./panel";

export interface Page {
  id: string;
  label: Value;
  content: Content;
}

/** Gives the tab buttons, and the open page's context both as `page` and under its id. */
export function tabs(window: Window, pages: Page[], first?: string): Content {
  let open = pages.find(({ id }) => id === first) ?? pages[0];
  const show = (page: Page) => (): void => {
    open = page;
    window.refresh();
  };
  return async (view, env) => {
    const buttons = pages.map((page) => view.button(page.label, show(page), { pressed: page === open }));
    const { id = "", content } = open ?? {};
    const page = await content?.(view, env);
    return { tabs: buttons, tab: id, page, [id]: page };
  };
}
