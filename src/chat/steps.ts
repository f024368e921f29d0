import { changed } from "../applications/kit/changes";
import { flagOf } from "../core/flags";
import { reader } from "../foundry/store";
import { historyOf } from "../ledger/steps";

/** Changes when the step is undone, or becomes or ceases to be the one that can be. */
export function stepTopic(step: string): string {
  return `step ${step}`;
}

/** Wakes the cards of the steps at the head of an actor's history, and leaves all the others alone. */
export function watchSteps(): void {
  Hooks.on("updateActor", ({ uuid }, changes) => {
    if (!flagOf(changes, "history")) return;
    const history = historyOf(reader, uuid);
    const standing = history.filter(({ undoneBy }) => !undoneBy).slice(0, 2);
    const undone = history.filter(({ undoneBy }) => undoneBy);
    for (const { id } of [...standing, ...undone]) changed(stepTopic(id));
  });
}
