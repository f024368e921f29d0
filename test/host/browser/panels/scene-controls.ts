import { h, icon } from "../dom";
import { localize, tab } from "../tab";

interface Tool {
  name: string;
  title: string;
  icon: string;
  order: number;
  button?: boolean;
  visible?: boolean;
  onChange?(event: Event, active: boolean): unknown;
}

/** The tools of the token layer, which is the only one. They are asked for once, before `ready`. */
export function sceneControls(): HTMLElement {
  const select = { name: "select", title: "Select Tokens", icon: "fa-solid fa-expand", order: 1 };
  const tools: Record<string, Tool> = { select };
  tab.client.hooks.callAll("getSceneControlButtons", { tokens: { name: "tokens", activeTool: "select", tools } });
  const buttons = Object.values(tools)
    .filter(({ visible }) => visible !== false)
    .sort((a, b) => a.order - b.order)
    .map((tool) => {
      const title = localize(tool.title);
      const attributes = {
        type: "button",
        class: "control tool icon",
        title,
        "aria-label": title,
        "aria-pressed": tool.button ? undefined : String(tool === select),
        "data-tool": tool.name,
        click: (event: Event) => tool.onChange?.(event, true),
      };
      return h("button", attributes, icon(tool.icon));
    });
  return h("div", { id: "scene-controls", role: "group", "aria-label": "Token Controls" }, ...buttons);
}
