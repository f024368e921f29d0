import { currentMode, postMessage, ROLL_MODES, type HostMessage } from "../../client/messages";
import type { HostRoll } from "../../client/roll";
import { textAt } from "../../common/data";
import { escapeHTML } from "../../common/html";
import { field, h, icon, iconButton, markup, select } from "../dom";
import { attempt, tab } from "../tab";

const MODE_LABELS = ["Public Roll", "Private GM Roll", "Blind GM Roll", "Self Roll"];
const ENRICHED = /(\[\[.*?\]\]|@\w+\[[^\]]+\](?:\{[^}]*\})?)/;
const SHOWN_AT_START = 100;

async function say(text: string): Promise<void> {
  const { client } = tab;
  const formula = /^\/r(?:oll)? (.+)/.exec(text)?.[1];
  const data = formula ? { rolls: [await new client.Roll(formula).evaluate()] } : { content: escapeHTML(text) };
  await postMessage(client, null, data);
}

function linkFor(source: string): HTMLElement {
  if (source.startsWith("[[")) {
    const formula = source.slice(2, -2).replace(/^\/\w+ /, "");
    const click = () => attempt(() => say(`/r ${formula}`));
    return h("a", { class: "inline-roll", click }, icon("fa-solid fa-dice-d20"), formula);
  }
  const [, uuid = "", label = uuid] = /\[(.+?)\](?:\{(.*)\})?/.exec(source) ?? [];
  const click = () => attempt(async () => (await tab.globals.fromUuid(uuid))?.sheet?.render(true));
  return h("a", { class: "content-link", "data-uuid": uuid, click }, label);
}

/** Works on text nodes, as Foundry does, so writing a bracket as an entity does not stop it. */
function enrich(node: Node): void {
  for (const child of [...node.childNodes]) {
    const pieces = child instanceof Text ? child.data.split(ENRICHED) : [];
    if (pieces.length > 1) child.replaceWith(...pieces.map((piece, index) => (index % 2 ? linkFor(piece) : piece)));
    else enrich(child);
  }
}

function rollBox(roll: HostRoll | undefined): HTMLElement {
  const faces = roll?.dice.flatMap(({ results }) => results.map(({ result }) => result)).join(", ");
  return h(
    "div",
    { class: "dice-roll", title: faces },
    h("div", { class: "dice-formula" }, roll?.formula ?? "???"),
    h("div", { class: "dice-total" }, String(roll?.total ?? "?")),
  );
}

function renderMessage(message: HostMessage): HTMLElement {
  const { users, hooks, user } = tab.client;
  const shown = message.isContentVisible;
  const content = markup(shown ? message.content : "", { class: "message-content" });
  enrich(content);
  // Content with markup of its own takes the place of the dice.
  if (!content.children.length) content.append(...message.rolls.map((roll) => rollBox(shown ? roll : undefined)));
  const author = message.author?.name ?? "";
  const flavor = shown ? message.flavor : `${escapeHTML(author)} privately rolled some dice`;
  const recipients = message.whisper.map((id) => users.get(id)?.name).join(", ");
  const kinds = ["chat-message message flexcol", recipients && "whisper", message.blind && "blind"];
  const element = h(
    "li",
    { class: kinds.filter(Boolean).join(" "), "data-message-id": message.id },
    h(
      "div",
      { class: "message-header" },
      h("strong", { class: "message-sender" }, (shown && textAt(message.speaker, "alias")) || author),
      recipients && h("span", { class: "whisper-to" }, `To: ${recipients}`),
      (user.isGM || message.isAuthor) && iconButton("Delete message", "trash", () => message.delete()),
    ),
    flavor && markup(flavor, { class: "flavor-text" }),
    content,
  );
  // The hook fires for hidden rolls too, and before the element is in the log.
  hooks.callAll("renderChatMessageHTML", message, element, { message: message.toObject(), author: message.author });
  return element;
}

function chatLog(): HTMLElement {
  const { hooks, messages } = tab.client;
  const log = h("ol", { class: "chat-log themed theme-light" });
  const scroller = h("div", { class: "chat-scroll", role: "log", "aria-label": "Chat log", tabindex: 0 }, log);
  const elementOf = ({ id }: HostMessage) => log.querySelector(`[data-message-id="${id}"]`);
  const toEnd = () => scroller.scrollTo({ top: scroller.scrollHeight });
  const chat = {
    scrollBottom: toEnd,
    get isAtBottom() {
      return scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2;
    },
  };
  Object.assign(tab.globals.ui, { chat });

  function show(message: HostMessage): void {
    const old = elementOf(message);
    if (!message.visible) return old?.remove();
    const follows = chat.isAtBottom || (!old && message.isAuthor);
    if (old) old.replaceWith(renderMessage(message));
    else log.append(renderMessage(message));
    if (follows) toEnd();
  }

  messages.contents.slice(-SHOWN_AT_START).forEach(show);
  requestAnimationFrame(toEnd);
  hooks.on("createChatMessage", show);
  hooks.on("updateChatMessage", show);
  hooks.on("deleteChatMessage", (message: HostMessage) => elementOf(message)?.remove());
  return scroller;
}

export function chatPanel(): HTMLElement {
  const { client, globals } = tab;
  const { setting, modes } = ROLL_MODES[client.generation];
  const choices = modes.map((mode, index): [string, string] => [mode, MODE_LABELS[index] ?? mode]);
  const picker = select(choices, currentMode(client), (mode) => client.settings.set("core", setting, mode));
  const clear = () => globals.ChatMessage.deleteDocuments(client.messages.map(({ id }) => id));
  const input = h("input", { type: "text", "aria-label": "Chat message", placeholder: "Say something, or /r 1d20" });

  function submit(event: Event): void {
    event.preventDefault();
    const text = input.value.trim();
    input.value = "";
    if (text) attempt(() => say(text));
  }

  const tools = [field("Roll mode", picker), client.user.isGM && iconButton("Clear chat log", "trash", clear)];
  return h(
    "aside",
    { id: "chat", class: "host-side chat-sidebar", "aria-label": "Chat" },
    chatLog(),
    h("form", { class: "host-stack", submit }, h("div", { class: "host-row" }, ...tools), input),
  );
}
