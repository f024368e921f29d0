import { flagEntries, flagOf, flagPath } from "../core/flags";
import type { Values } from "../core/json";
import { refuse } from "../core/refusal";
import { inherited } from "../core/uuids";
import { Interrupted, type Store, type Tab } from "./store";
import { WORLD } from "./transaction";

/** How long a connected user's claim may stay unchanged before another tab takes over. */
export const SILENCE_MS = 10_000;
const HEARTBEAT_MS = 3_000;

export interface Claims {
  /** Claims these sites too, or throws `Interrupted` when another tab has one. */
  hold(scope: string[]): Promise<void>;
  /** Called before each write: throws `Interrupted` once the connection or a claim is lost. */
  confirm(): Promise<void>;
  release(): Promise<void>;
  /** Whether another tab has a live claim on the site. */
  contested(site: string): boolean;
  holds(site: string): boolean;
  /** Written to an actor, gives up the claim on it. */
  withdrawal: Values;
}

/** What all the tasks of one tab share. */
export interface Watch {
  /** Clocks differ between machines, so silence is measured here, from when each claim was first seen as it is. */
  seen: Map<string, { claim: unknown; since: number }>;
  beats: number;
}

/** The claims of one task. No two tasks of a tab may have the same site at once. */
export function createClaims(store: Store, tab: Tab, watch: Watch): Claims {
  const mine = `claims.${tab.id}`;
  const held = new Set<string>();
  const withdrawal = { [flagPath(mine)]: null };
  let connection: number | undefined;
  let lastBeat = 0;

  const documentFor = (site: string): string => (site === WORLD ? `User.${tab.user}` : site);

  function rivals(site: string): { uuid: string; key: string; live: boolean }[] {
    return (site === WORLD ? tab.gmUsers() : [site]).flatMap((uuid) =>
      flagEntries(store.read(uuid), "claims").flatMap(([key, claim]) => {
        const [user = "", home = ""] = String(claim).split(" ");
        if (key === tab.id || inherited(uuid, home)) return [];
        const name = `${uuid} ${key}`;
        const sight = watch.seen.get(name);
        const since = sight && sight.claim === claim ? sight.since : Date.now();
        watch.seen.set(name, { claim, since });
        // A claim that names another document came along when an actor was duplicated.
        return { uuid, key, live: home === uuid && tab.isActive(user) && Date.now() - since < SILENCE_MS };
      }),
    );
  }

  const contested = (site: string): boolean => rivals(site).some((rival) => rival.live);

  async function beat(uuid: string): Promise<void> {
    watch.beats += 1;
    await store.update(uuid, { [flagPath(mine)]: `${tab.user} ${uuid} ${watch.beats}` }, true);
  }

  async function claim(site: string): Promise<void> {
    const uuid = documentFor(site);
    if (held.has(uuid) || !store.read(uuid)) return;
    if (!held.size) [connection, lastBeat] = [tab.connection(), Date.now()];
    if (connection === undefined) throw new Interrupted();
    held.add(uuid);
    await beat(uuid);
    if (!flagOf(store.read(uuid), mine)) refuse("ledger.blocked");
    // Broadcasts come before the reply, so any claim that the server took before ours can be seen by now.
    const others = rivals(site);
    if (others.some((rival) => rival.live)) throw new Interrupted();
    // Removing a dead claim is what tells its tab, should it wake, that it has been replaced.
    for (const dead of others) {
      if (dead.uuid === uuid || tab.isActive(dead.uuid.slice("User.".length))) {
        await store.update(dead.uuid, { [flagPath(`claims.${dead.key}`)]: null }, true).catch(console.warn);
      }
    }
  }

  return {
    async hold(scope) {
      // Every site is looked at first, so that a dead tab's claims fall silent together and not one after another.
      const busy = scope.filter((site) => !held.has(documentFor(site)) && contested(site));
      if (busy.length) throw new Interrupted();
      for (const site of scope) await claim(site);
    },
    async confirm() {
      const lost = (uuid: string): boolean => Boolean(store.read(uuid)) && !flagOf(store.read(uuid), mine);
      if (tab.connection() !== connection || [...held].some(lost)) throw new Interrupted();
      if (Date.now() - lastBeat < HEARTBEAT_MS) return;
      lastBeat = Date.now();
      for (const uuid of held) if (store.read(uuid)) await beat(uuid);
    },
    async release() {
      const uuids = [...held].filter((uuid) => flagOf(store.read(uuid), mine));
      held.clear();
      if (tab.connection() === undefined) return;
      await Promise.all(uuids.map((uuid) => store.update(uuid, withdrawal, true).catch(console.warn)));
    },
    contested,
    withdrawal,
    holds: (site) => held.has(documentFor(site)),
  };
}
