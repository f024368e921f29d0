import { MODULE_ID } from "../../core/flags";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { CheckResult } from "../../foundry/checks/check";
import { say, t } from "../../foundry/words";
import type { UserData } from "../../model/ports/world";
import { worldFaults } from "../../queries/faults";
import { present, submitButton, type Button } from "../../queries/kit/buttons";
import type { Control } from "../../queries/kit/form";
import type { ViewEnv } from "../kit/dependencies";
import { showWindow } from "../kit/opening";
import { templatePath } from "../kit/templates";
import { MakeAndMendWindow } from "../kit/window";
import { checkWorld } from "../kit/world-check";

interface CheckView {
  verdict?: string;
  lines: { icon: string; tone: string; line: string }[];
  report?: Control;
  buttons: Button[];
}

/** Worst first. */
const STATUSES = [
  { status: "failed", icon: "xmark", tone: "bad" },
  { status: "skipped", icon: "minus", tone: "quiet" },
  { status: "passed", icon: "check", tone: "good" },
];

function versions(): string[] {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  return [`Foundry ${game.version}`, `${game.system.id} ${game.system.version}`, modules.join(", ") || MODULE_ID];
}

function lineOf({ name, status, detail }: CheckResult): string {
  return present(`${t(`check.${status}`)}: ${say(name)}`, detail).join(" — ");
}

function findings(env: ViewEnv, results: CheckResult[]): Omit<CheckView, "buttons"> {
  const having = (status: string): CheckResult[] => results.filter((result) => result.status === status);
  const lines = STATUSES.flatMap(({ status, icon, tone }) =>
    having(status).map((result) => ({ icon, tone, line: lineOf(result) })),
  );
  const faults = worldFaults(env, env.reader).map(say);
  const counts = Object.fromEntries(STATUSES.map(({ status }) => [status, having(status).length]));
  const verdict = t("check.verdict", { ...counts, count: faults.length });
  const value = [...versions(), verdict, ...lines.map(({ line }) => line), ...faults].join("\n");
  return { verdict, lines, report: { name: "report", label: text("check.report"), type: "textarea", value } };
}

export class WorldCheckWindow extends MakeAndMendWindow<CheckView> {
  static override DEFAULT_OPTIONS = {
    classes: ["mm-check"],
    window: { title: "MAKE_AND_MEND.check.title", icon: "fa-solid fa-stethoscope" },
    position: { width: 560, height: 600 },
    form: { handler: WorldCheckWindow.#run },
  };

  static override PARTS = { main: { template: templatePath("settings/check") } };

  #results?: CheckResult[];
  #isRunning = false;

  protected _query(env: ViewEnv, user: UserData): CheckView {
    if (!user.isGM) refuse("workshop.gmOnly");
    const run = submitButton(text(this.#isRunning ? "check.running" : "check.run"), { disabled: this.#isRunning });
    return { lines: [], ...(this.#results && findings(env, this.#results)), buttons: [run] };
  }

  static async #run(this: WorldCheckWindow): Promise<void> {
    this.#results = undefined;
    this.#isRunning = true;
    this.refresh();
    try {
      this.#results = await checkWorld();
    } finally {
      this.#isRunning = false;
      this.refresh();
    }
  }
}

export async function openCheck(): Promise<void> {
  await showWindow("check", () => new WorldCheckWindow());
}
