import { text } from "../../core/text";
import { stashFor } from "../../domain/inventory/stash";
import { keptLoans, listOf } from "../../domain/projects/remains";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import type { Env } from "../../model/ports/env";
import type { ActorData } from "../../model/ports/world";
import { projectReadings } from "../../model/records/project-list";
import { remainsOf } from "../../model/records/remains";
import { act } from "../kit/act";
import { knownActors } from "../kit/actors";
import { field, named } from "../kit/form";
import { ask } from "../kit/prompt";
import type { Button, View } from "../kit/view";

export function discardButton(view: View, lead: string, project: string, name: string): Button {
  const discard = async (): Promise<void> => {
    const title = text("discard.button");
    const agreed = await ask({ title, lines: [text("discard.ask", { name })], ok: title });
    if (agreed) await act("discard", lead, { project });
  };
  return view.button(text("discard.button"), discard, { icon: "trash", about: name });
}

/** For a GM: the actor's projects that cannot go on. */
export function strandedViews(view: View, actor: ActorData): object[] {
  return projectReadings(actor).flatMap(({ id, fault }) => {
    if (!fault) return [];
    const { name } = remainsOf(actor.source, id);
    return {
      key: id,
      who: `${actor.name}: ${name}`,
      line: say(fault),
      buttons: [discardButton(view, actor.uuid, id, name)],
    };
  });
}

async function recover(key: string): Promise<void> {
  const env = liveEnv();
  const options = knownActors().map(({ value, label }) => named(value, label));
  const stash = options.map(({ value }) => stashFor(env, value)).find(Boolean);
  const fields = [field("to", "loan.to", "select", stash || (options[0]?.value ?? ""), { options })];
  const values = await ask({ title: text("loan.giveBack"), fields, ok: text("loan.giveBack") });
  if (values) await act("recoverLoan", String(values.to), { key });
}

/** For a GM: what deleted leads held from the stash. */
export function loanViews(view: View, env: Env): object[] {
  return keptLoans(env).map(({ key, loan }) => ({
    key,
    line: say(text("loan.line", { lead: loan.lead, name: loan.name, list: { list: listOf(loan) } })),
    buttons: [
      view.button(text("loan.giveBack"), () => recover(key), { icon: "rotate-left", about: loan.name }),
      view.button(text("loan.writeOff"), () => act("writeOffLoan", null, { key }), { icon: "xmark", about: loan.name }),
    ],
  }));
}
