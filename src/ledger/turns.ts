/** Runs a task once every earlier task that named one of its places has ended. Others run side by side. */
export type InTurn = <T>(places: string[], task: () => Promise<T>) => Promise<T>;

/** A task lines up for all its places at once, so two can never wait for each other. */
export function createTurns(): InTurn {
  const last = new Map<string, Promise<unknown>>();
  return (places, task) => {
    const turn = Promise.all(places.map((place) => last.get(place))).then(task);
    const leave = (): void => {
      for (const place of places) if (last.get(place) === ended) last.delete(place);
    };
    const ended = turn.then(leave, leave);
    for (const place of places) last.set(place, ended);
    return turn;
  };
}
