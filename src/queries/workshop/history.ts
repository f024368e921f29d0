import { isRecord } from "../../core/json";
import { text, type Text, type Value } from "../../core/text";
import { stepWords } from "../../domain/cards/step-words";
import { readBy } from "../../domain/users/secret";
import { HISTORY_KEPT, historyOf, latestStep } from "../../ledger/steps";
import type { Reader } from "../../ledger/store";
import type { Env } from "../../model/ports/env";
import type { UserData } from "../../model/ports/world";
import { commandButton, present } from "../kit/buttons";
import type { Empty, Row } from "../kit/widgets";

export interface HistoryView {
  rows: Row[];
  note?: Text;
  empty?: Empty;
}

/** A step is one sentence, with its rolls and receipt folded under it. */
function storyOf(words: Text): Pick<Row, "name" | "fold"> {
  const { title, details } = words.key === "project.step" ? (words.values ?? {}) : {};
  if (!title || !isRecord(details) || !("sentences" in details)) return { name: words };
  return { name: title, fold: details.sentences };
}

export function historyView(
  env: Env & { reader: Reader },
  user: UserData,
  actor: string,
  dateOf: (at: number) => string,
): HistoryView {
  const nameOf = (id: string): Value => env.world.users().find((one) => one.id === id)?.name ?? text("history.someone");
  const undoable = user.isGM && latestStep(env.reader, actor)?.id;
  const rows = historyOf(env.reader, actor).map(({ id, sender, at, undoneBy, ...words }): Row => {
    const undo = { type: "undo", actor, input: { step: id } } as const;
    return {
      id,
      ...storyOf(readBy(stepWords(words), user)),
      detail: text("history.byAndWhen", { name: nameOf(sender), date: dateOf(at) }),
      chips: present(undoneBy && { label: text("history.undoneBy", { name: nameOf(undoneBy) }) }),
      buttons: present(id === undoable && commandButton(text("history.undo"), undo, { icon: "rotate-left" })),
    };
  });
  if (!rows.length) return { rows, empty: { icon: "clock-rotate-left", line: text("history.empty") } };
  return { rows, note: text("history.kept", { count: HISTORY_KEPT }) };
}
