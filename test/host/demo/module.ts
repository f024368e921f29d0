import { idFor, listAt, setProperty, type Source } from "../common/data";
import { LEVELS } from "../common/ownership";
import type { SystemId, World } from "../common/protocol";
import type { Ware } from "./catalogue";

// What the demo world holds of the module's own, as a GM would have set it up. It is all in format 1.

const ID = "make-and-mend";
const stored = (record: object): string => JSON.stringify({ ...record, v: 1 });
const actorUuid = (name: string): string => `Actor.${idFor(name)}`;

const gear = (name: string, price: number, weight: number, text: string): Ware => ({
  name,
  kind: "gear",
  price,
  weight,
  text,
});

/** The FuturePath corner: a carbine and a ship to build, with the kits and a yard's stock to do it. */
const CARBINE: Ware = { name: "Pulse Carbine", kind: "gun", price: 450, weight: 6, text: "Hums when it is happy." };
const KITS = gear("Yard Kit", 200, 12, "Spanners, a welder and a hull gauge.");
const PLATING = gear("Structural materials", 100, 100, "Plate and girder, by the Unit.");
const SHIPWRIGHTS = { "Wren Tallow": 3, "Bram Ironwood": 1, "Isolde Marsh": 2, "Odo Flint": 4 };

const BLUEPRINTS = {
  [CARBINE.name]: { ruleset: "futurepath", fields: { category: "weapon" } },
  "Ship Hull": { ruleset: "futurepath", fields: { category: "hull", days: 100, holdsPerson: true } },
  "Robotic Arm": { ruleset: "assembly", fields: { term: "long", dr: 11, wr: 10 } },
};

const WORLDBUILDING = {
  coins: "omns",
  purse: "system.attributes.omns.value",
  skills: "Crafting = system.attributes.skills.crafting.value",
  modifiers: true,
};

function flagged(source: Source, name: string, value: unknown): Source {
  setProperty(source, `flags.${ID}.${name}`, value);
  return source;
}

export function furnish(world: World, system: SystemId, itemOf: (ware: Ware, carried?: number) => Source): World {
  const actor = (name: string): Source => world.actors.find((found) => found.name === name) as Source;
  const give = (name: string, item: Source): void => void (actor(name).items = [...listAt(actor(name), "items"), item]);
  const grants: Record<string, unknown> = {};

  world.items.push({ ...itemOf(CARBINE), ownership: { default: LEVELS.OBSERVER } });
  for (const [name, modifier] of Object.entries(SHIPWRIGHTS)) {
    const crafter = { profiles: { futurepath: { structural: 3, mechanical: 3, modifier, branch: 1 } }, skills: [] };
    flagged(actor(name), "crafter", stored(crafter));
    grants[`crafter ${actorUuid(name)}`] = crafter;
    give(name, flagged(itemOf(KITS, 1), "mark", { v: 1, tags: ["structural-kit", "mechanical-kit"] }));
  }
  const material = { v: 1, ruleset: "futurepath", kind: "structural", grade: 1, value: PLATING.price };
  give("The Lantern Company", flagged(itemOf(PLATING, 450), "material", material));

  const blueprints = Object.entries(BLUEPRINTS).map(([name, blueprint]) => [
    `Item.${idFor(name)}`,
    { name, ...blueprint },
  ]);
  Object.assign(world.settings, {
    [`${ID}.options`]: stored({
      world: { welcomed: true, allGear: true, stash: actorUuid("The Lantern Company"), packs: ["world.chandlery"] },
      "rules:futurepath": { workshopHere: true, workshopFee: 5 },
    }),
    [`${ID}.grants`]: stored(grants),
    [`${ID}.blueprints`]: stored(Object.fromEntries(blueprints)),
    ...(system === "worldbuilding" && { [`${ID}.system`]: stored({ system: WORLDBUILDING }) }),
  });
  return world;
}
