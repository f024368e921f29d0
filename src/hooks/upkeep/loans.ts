import { flagOf } from "../../core/flags";
import { text } from "../../core/text";
import { isAttended } from "../../domain/users/users";
import { notify } from "../../foundry/chat";
import { actorData } from "../../foundry/documents";
import { runsTheWorld } from "../../foundry/orders";
import { currentSystem } from "../../foundry/system";
import { say } from "../../foundry/words";
import { liveEnv } from "../../foundry/world";
import { loansTo, type Loan } from "../../model/records/remains";
import { sendQuietly } from "./quiet";

function loansOf(actor: FoundryActor): Loan[] {
  const data = actorData(actor);
  // A passing shape has copies of its true form's flags.
  return currentSystem().trueForm?.(data) ? [] : loansTo(data);
}

/** Reading a token's actor builds it, so only those with projects in their delta are read. */
function leadsOn(tokens: FoundryToken[]): FoundryActor[] {
  const leading = tokens.filter((token) => !token.actorLink && flagOf(token._source.delta, "projects"));
  return leading.flatMap(({ actor }) => actor ?? []);
}

function deleted(actors: FoundryActor[]): void {
  if (!runsTheWorld()) return;
  for (const actor of actors) {
    const loans = loansOf(actor);
    if (loans.length) void sendQuietly("keepLoans", null, { lead: actor.uuid, loans });
  }
}

/** Only a GM can keep a note of the loans. */
function mayDelete(actors: FoundryActor[]): boolean {
  const borrower = isAttended(liveEnv()) ? undefined : actors.find((actor) => loansOf(actor).length);
  if (borrower) notify("warn", say(text("loan.needsGM", { name: borrower.name })));
  return !borrower;
}

/** Deleting an actor deletes its projects, so what they hold from the stash is noted for the GM. */
export function watchDeletedLeads(): void {
  Hooks.on("preDeleteActor", (actor: FoundryActor) => mayDelete([actor]));
  Hooks.on("preDeleteToken", (token: FoundryToken) => mayDelete(leadsOn([token])));
  Hooks.on("deleteActor", (actor: FoundryActor) => deleted([actor]));
  Hooks.on("deleteToken", (token: FoundryToken) => deleted(leadsOn([token])));
  Hooks.on("deleteScene", ({ tokens }) => deleted(leadsOn(tokens.contents)));
}
