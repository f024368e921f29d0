import { MODULE_ID } from "../../core/flags";
import type { Values } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { controlsFor, readForm, type Reading, type Typed } from "../../queries/kit/form";
import type { Field } from "../../rules/contract/field";
import { guardControls, onTyping } from "./events";
import { morphInto } from "./morph";
import { forgetWindow, keepOnScreen, showWindow } from "./opening";
import { renderView } from "./templates";

export interface Question {
  title: Value;
  lines?: Value[];
  fields?: Field[];
  values?: Values;
  ok: Text;
  /** Asking again under the same key brings the open dialog forward, and shares its answer. */
  key?: string;
  /** More lines, which follow the answers as they are typed. */
  outcome?(values: Values): Value[];
  /** What the browser offers to complete, for a question with one field. */
  suggestions?(typed: Typed): string[];
  /** What else is wrong with the answers. */
  check?(values: Values): Text[];
}

function read({ fields = [], values: current, check }: Question, typed: Typed): Reading {
  const { values, problems } = readForm(liveEnv(), fields, { typed, current });
  return { values, problems: problems.length ? problems : (check?.(values) ?? []) };
}

function markup(question: Question, typed: Typed, uid: string): Promise<string> {
  const { lines = [], fields = [], values: current, outcome } = question;
  const { values, problems } = read(question, typed);
  const follows = problems.length ? [] : (outcome?.(values) ?? []);
  return renderView("prompt", {
    uid,
    lines: [...lines, ...follows],
    controls: controlsFor(liveEnv(), fields, { typed, current }).map((control) => ({
      ...control,
      suggestions: question.suggestions?.(typed) ?? control.suggestions,
    })),
    problems: Object.keys(typed).length ? problems : [],
  });
}

export class MakeAndMendDialog extends foundry.applications.api.DialogV2 {
  onTrial = false;
  readonly answer: Promise<Values | null>;
  readonly #question: Question;
  readonly #typed: Typed;
  readonly #settle: (answer: Values | null) => void;

  constructor(question: Question, html: string) {
    const typed: Typed = {};
    let settle: (answer: Values | null) => void = () => undefined;
    const answer = new Promise<Values | null>((resolve) => {
      settle = resolve;
    });
    super({
      classes: [MODULE_ID, "mm-dialog"],
      window: { title: say(question.title), icon: "fa-solid fa-circle-question" },
      position: { width: 440 },
      content: `<div class="mm-stack mm-question">${html}</div>`,
      buttons: [
        { action: "ok", label: say(question.ok), default: true, callback: () => settle(read(question, typed).values) },
        { action: "back", label: say(text("form.back")) },
      ],
    });
    this.answer = answer;
    this.#question = question;
    this.#typed = typed;
    this.#settle = settle;
  }

  async #follow(): Promise<void> {
    const body = this.element.querySelector<HTMLElement>(".mm-question");
    const hasProblems = read(this.#question, this.#typed).problems.length > 0;
    this.element.querySelector("[data-action=ok]")?.toggleAttribute("disabled", hasProblems);
    if (body) morphInto(body, await markup(this.#question, this.#typed, this.id));
  }

  protected override async _onFirstRender(...args: [context: never, options: never]): Promise<void> {
    await super._onFirstRender(...args);
    if (this.onTrial) this.element.style.visibility = "hidden";
    this.element.querySelector("form")?.setAttribute("novalidate", "");
    keepOnScreen(this);
    guardControls(this.element);
    onTyping(this.element, (name, value) => {
      this.#typed[name] = value;
      void this.#follow();
    });
    await this.#follow();
    this.element.querySelector<HTMLElement>(".mm-question :is(input, select, textarea)")?.focus();
  }

  protected override _onClose(options: never): void {
    super._onClose(options);
    forgetWindow(this);
    this.#settle(null);
  }
}

let questions = 0;

/** Gives every field's value, or null when the dialog is closed. */
export async function ask(question: Question): Promise<Values | null> {
  questions += 1;
  const key = question.key ?? `question ${questions}`;
  const html = await markup(question, {}, `${MODULE_ID}-question-${questions}`);
  const dialog = await showWindow(key, () => new MakeAndMendDialog(question, html));
  return dialog.answer;
}
