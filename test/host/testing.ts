import {
  connect,
  type Data,
  type Generation,
  type HostActor,
  type HostItem,
  type HostToken,
  type Seat,
  type Server,
} from ".";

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

export const tokenOf = (seat: Seat, name: string): HostToken =>
  found(seat.globals.game.scenes.contents[0]?.tokens.getName(name), name);

export const worldItem = (seat: Seat, name: string): HostItem => found(seat.globals.game.items.getName(name), name);

/** Loads the first item of this name from the compendiums. */
export async function packItem(seat: Seat, name: string): Promise<HostItem> {
  const [entry] = seat.globals.game.packs.contents.flatMap((pack) => pack.index.getName(name) ?? []);
  return found(await seat.globals.fromUuid(entry?.uuid), name) as HostItem;
}

export const tokenActor = (seat: Seat, name: string): HostActor => found(tokenOf(seat, name).actor, name);

/** A list that grows with each call of these hooks. */
export function record(seat: Seat, ...hooks: string[]): { hook: string; args: unknown[] }[] {
  const calls: { hook: string; args: unknown[] }[] = [];
  for (const hook of hooks) seat.globals.Hooks.on(hook, (...args: unknown[]) => void calls.push({ hook, args }));
  return calls;
}

const V13_MODES = { custom: 0, multiply: 1, add: 2, downgrade: 3, upgrade: 4, override: 5 };

type ChangeRow = [key: string, type: keyof typeof V13_MODES, value: string, priority?: number];

/** An Active Effect's data in one generation's shape. */
export function effectData(generation: Generation, rows: ChangeRow[], fields: Data = {}): Data {
  const changes = rows.map(([key, type, value, priority = null]) =>
    generation >= 14 ? { key, type, value, priority } : { key, mode: V13_MODES[type], value, priority },
  );
  return { name: "Effect", ...(generation >= 14 ? { system: { changes } } : { changes }), ...fields };
}
