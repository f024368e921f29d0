import type { CommandName, InputOf } from "../../commands";
import type { Value } from "../../core/text";

export interface ButtonOptions {
  /** A Font Awesome name. */
  icon?: string;
  /** `icon` shows no label, and `link` sits in a line of text. */
  look?: "primary" | "icon" | "link" | "chip";
  disabled?: boolean;
  /** Says what the button is for, where several have the same label. */
  about?: Value;
  /** Makes it a toggle. */
  pressed?: boolean;
  /** Each click of a double click counts, as on a stepper. */
  repeats?: boolean;
  /** A question that a command's button asks before it sends anything. */
  confirm?: Value;
}

export interface Button extends ButtonOptions {
  label: Value;
  /** A name among the actions of the window or card. Without one, the button submits its form. */
  action?: string;
  /** JSON. It is written in the markup, so that a click does what was on the screen, and so it holds no secret. */
  args?: string;
}

/** The main buttons, and the rare ones under ⋯. */
export interface ButtonBar {
  buttons: Button[];
  more?: Button[];
}

export interface CommandArgs<Name extends CommandName = CommandName> {
  type: Name;
  actor: string | null;
  input: InputOf<Name>;
  /** Tells like commands apart, or makes several senders' the same. */
  id?: string;
}

export function button(label: Value, action: string, args: object = {}, options?: ButtonOptions): Button {
  return { ...options, label, action, args: JSON.stringify(args) };
}

export function commandButton<Name extends CommandName>(
  label: Value,
  command: CommandArgs<Name>,
  options?: ButtonOptions,
): Button {
  return button(label, "command", command, options);
}

export function submitButton(label: Value, options?: ButtonOptions): Button {
  return { look: "primary", ...options, label };
}

/** Leaves out the entries whose condition did not hold. */
export function present<T>(...entries: (T | false | null | undefined | "" | 0)[]): T[] {
  return entries.filter((entry): entry is T => Boolean(entry));
}
