import { say, t } from "../../foundry/words";
import type { CardRoll } from "../../model/records/card";

/** An icon for each tone, so that colour never says it alone. */
const ICONS = { great: "star", good: "check", bad: "xmark", awful: "skull" };

export function rollView({ label, formula, total, dice, against, margin, outcome, tone }: CardRoll): object {
  const parts = [
    total === null ? t("card.entered") : dice.length ? `${formula}: ${dice.join(" · ")}` : t("card.enteredTotal"),
    total !== null && against !== null && t("card.against", { against }),
    margin !== null && t("card.margin", { margin: { signed: margin } }),
  ];
  return {
    label: say(label),
    total: total === null ? "" : say(total),
    detail: parts.filter(Boolean).join(", "),
    outcome: say(outcome),
    tone,
    icon: ICONS[tone],
  };
}
