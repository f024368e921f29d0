import { MODULE_ID } from "../../core/flags";
import { refuse } from "../../core/refusal";
import { text } from "../../core/text";
import type { CheckResult } from "../../foundry/checks/check";
import { reader } from "../../foundry/store";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { worldFaults } from "../../queries/faults";
import { openWindow } from "../kit/panel";
import { checkWorld } from "../kit/world-check";

const ICONS = { passed: "check", failed: "xmark", skipped: "minus" };

const ORDER = ["failed", "skipped", "passed"];

const worstFirst = (a: CheckResult, b: CheckResult): number => ORDER.indexOf(a.status) - ORDER.indexOf(b.status);

function versions(): string[] {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  return [`Foundry ${game.version}`, `${game.system.id} ${game.system.version}`, modules.join(", ") || MODULE_ID];
}

export function openCheck(): Promise<void> {
  return openWindow(
    { key: "check", title: text("check.title"), icon: "stethoscope", template: "check", width: 560, height: 600 },
    (window) => {
      let results: CheckResult[] | "running" | undefined;
      const run = async (): Promise<void> => {
        results = "running";
        window.refresh();
        try {
          results = await checkWorld();
        } finally {
          if (results === "running") results = undefined;
          window.refresh();
        }
      };
      return (view, env) => {
        if (!me().isGM) refuse("workshop.gmOnly");
        const done = Array.isArray(results) ? results : undefined;
        const rows = done?.toSorted(worstFirst).map(({ name, status, detail }) => ({
          icon: ICONS[status],
          line: [`${t(`check.${status}`)}: ${say(name)}`, detail].filter(Boolean).join(" — "),
        }));
        const faults = done ? worldFaults(env, reader).map(say) : [];
        const count = (status: string): number => done?.filter((result) => result.status === status).length ?? 0;
        const verdict =
          done &&
          t("check.verdict", {
            passed: count("passed"),
            failed: count("failed"),
            skipped: count("skipped"),
            count: faults.length,
          });
        return {
          id: view.id("report"),
          verdict,
          rows,
          report: rows && [...versions(), verdict, ...rows.map(({ line }) => line), ...faults].join("\n"),
          buttons: [
            view.button(text(results === "running" ? "check.running" : "check.run"), run, {
              primary: true,
              disabled: results === "running",
            }),
          ],
        };
      };
    },
  );
}
