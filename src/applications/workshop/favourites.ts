import { flagOf, flagPath } from "../../core/flags";
import { changed, TOPICS } from "../kit/changes";

/** The keys of the catalogue's entries that the user has starred. */
export function favourites(): string[] {
  const stored = flagOf(game.user._source, "favourites");
  return Array.isArray(stored) ? stored.filter((key) => typeof key === "string") : [];
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** One at a time: the list is written whole, so a second click must start from what the first left. */
export function toggleFavourite(key: string): Promise<unknown> {
  const write = async (): Promise<void> => {
    const before = favourites();
    const after = before.includes(key) ? before.filter((other) => other !== key) : [...before, key];
    await game.user.update({ [flagPath("favourites")]: after });
    changed(TOPICS.users);
  };
  lastWrite = lastWrite.then(write, write);
  return lastWrite;
}
