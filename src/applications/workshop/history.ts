import { text } from "../../core/text";
import { stepWords } from "../../domain/cards/step-words";
import { reader } from "../../foundry/store";
import { say, t } from "../../foundry/words";
import { me } from "../../foundry/world";
import { HISTORY_KEPT, historyOf, latestStep } from "../../ledger/steps";
import { act } from "../kit/act";
import type { Content, Window } from "../kit/panel";

export function historyTab(_window: Window, actor: string): Content {
  const who = (id: string): string => game.users.get(id)?.name ?? t("history.someone");
  return (view) => {
    const latest = latestStep(reader, actor)?.id;
    const rows = historyOf(reader, actor).map(({ id, sender, at, undoneBy, ...words }) => ({
      key: id,
      name: say(stepWords(words)),
      detail: `${who(sender)} · ${new Date(at).toLocaleString(game.i18n.lang, { dateStyle: "medium", timeStyle: "short" })}`,
      badge: undoneBy && t("history.undoneBy", { name: who(undoneBy) }),
      buttons: me().isGM &&
        id === latest && [
          view.button(text("history.undo"), () => act("undo", actor, { step: id }), { icon: "rotate-left" }),
        ],
    }));
    return { rows, note: t("history.kept", { count: HISTORY_KEPT }) };
  };
}
