import type { CommandName, InputOf } from "../../commands";
import { text, type Text } from "../../core/text";
import type { SeenProject } from "../../domain/projects/known-projects";
import type { Viewer } from "../../domain/users/secret";
import type { Env } from "../../model/ports/env";
import type { OpenProject } from "../../model/records/project";
import type { Button } from "../kit/buttons";

/** One user looking at one project. */
export interface ViewedProject extends SeenProject<OpenProject> {
  env: Env;
  user: Viewer;
  lead: string;
}

type Pointer = { lead: string; project: string };

/** Names the project exactly as the GM saw it. That is all of it, so no player's button carries one. */
export type Shown = Pointer & { seen: string };

/** The arguments of the actions that ask something, or look something up, before they send a command. */
export interface ProjectArgs {
  enterResult: Pointer & { ask: string; who: number };
  rollSeveral: Pointer & { ask: string; who: number };
  changeRequest: Shown;
  rejectRequest: Shown;
  approveAll: { requests: Shown[] };
  withdrawRequest: Pointer & { turn: number };
  amendProject: { lead: string; id: string; name: string };
  cancelProject: Pointer & { wholeChain: boolean };
  handOver: Pointer;
  recoverLoan: { loan: string };
}

/** What a click does. */
export type Intent = Pick<Button, "action" | "args" | "confirm">;

export function sending<Name extends CommandName>(type: Name, actor: string | null, input: InputOf<Name>): Intent {
  return { action: "command", args: JSON.stringify({ type, actor, input }) };
}

export function asking<Name extends keyof ProjectArgs>(name: Name, args: ProjectArgs[Name]): Intent {
  return { action: name, args: JSON.stringify(args) };
}

/** `label` is words, or their key. */
export function action(label: string | Text, icon: string, about: string, intent: Intent): Button {
  return { label: typeof label === "string" ? text(label) : label, icon, about, ...intent };
}

export function primary(plain: Button): Button {
  return { ...plain, look: "primary" };
}

export function discardAction(lead: string, project: string, name: string): Button {
  const discard = sending("discard", lead, { project });
  return action("discard.button", "trash", name, { ...discard, confirm: text("discard.ask", { name }) });
}
