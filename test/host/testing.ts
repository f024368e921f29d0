import { connect, type HostActor, type HostItem, type Seat, type Server } from ".";

function found<T>(value: T | null | undefined, name: string): T {
  if (!value) throw new Error(`This world has no ${name}.`);
  return value;
}

/** Connects and starts one tab for each name. */
export async function seatsOn<Names extends string[]>(server: Server, ...names: Names) {
  const seats: Seat[] = [];
  for (const name of names) seats.push(await connect(server, name));
  for (const seat of seats) seat.start();
  return seats as { [Index in keyof Names]: Seat };
}

export const actorOf = (seat: Seat, name: string): HostActor => found(seat.globals.game.actors.getName(name), name);

export const itemOf = (seat: Seat, actor: string, name: string): HostItem =>
  found(actorOf(seat, actor).items.getName(name), name);

export const tokenActor = (seat: Seat, name: string): HostActor =>
  found(seat.globals.game.scenes.contents[0]?.tokens.getName(name)?.actor, name);

/** A list that grows with each call of these hooks. */
export function record(seat: Seat, ...hooks: string[]): { hook: string; args: unknown[] }[] {
  const calls: { hook: string; args: unknown[] }[] = [];
  for (const hook of hooks) seat.globals.Hooks.on(hook, (...args: unknown[]) => void calls.push({ hook, args }));
  return calls;
}
