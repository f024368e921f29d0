/** Runs a task once every earlier task that named one of its sites has ended. Others run side by side. */
export type InTurn = <T>(sites: string[], task: () => Promise<T>) => Promise<T>;

/** A task lines up for all its sites at once, so two can never wait for each other. */
export function createTurns(): InTurn {
  const last = new Map<string, Promise<unknown>>();
  return (sites, task) => {
    const turn = Promise.all(sites.map((site) => last.get(site))).then(task);
    const leave = (): void => {
      for (const site of sites) if (last.get(site) === ended) last.delete(site);
    };
    const ended = turn.then(leave, leave);
    for (const site of sites) last.set(site, ended);
    return turn;
  };
}
