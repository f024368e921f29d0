import { clone, idFor, setProperty, type Source } from "../common/data";
import { LEVELS, ROLES } from "../common/ownership";
import type { PlainSystemId, SystemId, World } from "../common/protocol";
import { COMPENDIUM, PEOPLE, WARES, type Person, type Translation, type Ware } from "./catalogue";
import { dnd5e } from "./dnd5e";
import { furnish } from "./module";
import { pf2e, sf2e } from "./pf2e";
import { EXAMPLES } from "./plain";
import { worldbuilding } from "./worldbuilding";

const TRANSLATIONS: Record<Exclude<SystemId, PlainSystemId>, Translation> = {
  dnd5e,
  "dnd5e-6": dnd5e,
  pf2e,
  sf2e,
  worldbuilding,
};
const SEATS: Record<string, [role: number, character: string]> = {
  gm: [ROLES.GAMEMASTER, "Odo Flint"],
  gm2: [ROLES.ASSISTANT, "Odo Flint"],
  player1: [ROLES.PLAYER, "Wren Tallow"],
  player2: [ROLES.PLAYER, "Isolde Marsh"],
};
const SCENE = "Rusted Wharf";

/** The sandbox picks a picture by the words of its path. */
const pictureOf = (kind: string, name: string): string =>
  `icons/${kind}/${name.toLowerCase().replace(/\W+/g, "-")}.webp`;

function itemOf(translation: Translation, ware: Ware, carried?: number): Source {
  const img = pictureOf(ware.kind, ware.disguise ?? ware.name);
  const item = { _id: idFor(ware.name), name: ware.name, img, ...clone(translation.item(ware, carried !== undefined)) };
  setProperty(item, "system.quantity", carried ?? ware.quantity ?? 1);
  return item;
}

function actorOf(translation: Translation, person: Person): Source {
  const heroes = PEOPLE.filter(({ role }) => role === "hero").map(({ name }) => idFor(name));
  const { items = [], ...fields } = translation.actor(person, heroes);
  const carried = WARES.filter(({ name }) => name in person.carries);
  const usual = { hero: LEVELS.OBSERVER, party: LEVELS.OWNER, foe: LEVELS.NONE }[person.role];
  return {
    _id: idFor(person.name),
    name: person.name,
    img: pictureOf(person.role, person.name),
    ...clone(fields),
    ownership: { default: usual, ...(person.owner && { [idFor(person.owner)]: LEVELS.OWNER }) },
    items: [
      ...carried.map((ware) => itemOf(translation, ware, person.carries[ware.name])),
      ...items.map((item) => ({ _id: idFor(String(item.name)), ...item })),
    ],
  };
}

function tokensOf({ name, role }: Person): Source[] {
  const actorId = idFor(name);
  if (role === "hero") return [{ _id: idFor(`Token ${name}`), name, actorId, actorLink: true }];
  return (role === "foe" ? [`${name} A`, `${name} B`] : []).map((name) => ({ _id: idFor(name), name, actorId }));
}

const RUMOURS = {
  _id: idFor("Harbour Rumours"),
  name: "Harbour Rumours",
  formula: "1d2",
  results: ["A ship is overdue.", "The ferry toll is going up."].map((description, row) => ({
    _id: idFor(description),
    type: "text",
    description,
    weight: 1,
    range: [row + 1, row + 1],
  })),
};

const users = (): Source[] =>
  Object.entries(SEATS).map(([name, [role, character]]) => ({
    _id: idFor(name),
    name,
    role,
    character: idFor(character),
  }));

const isPlain = (system: SystemId): system is PlainSystemId => system in EXAMPLES;

/** The module has never run in it. */
function plainWorld(system: PlainSystemId): World {
  const { hero, carries = [], item } = clone(EXAMPLES[system]);
  const withId = (document: { name: string }): Source => ({ _id: idFor(document.name), ...document });
  const ownership = { default: LEVELS.OBSERVER };
  const wren = { ...withId({ name: "Wren Tallow" }), ...hero, items: carries.map(withId) };
  return {
    users: users().map((user) => (user.character === wren._id ? user : { ...user, character: null })),
    actors: [{ ...wren, ownership: { ...ownership, [idFor("player1")]: LEVELS.OWNER } }],
    items: [{ ...withId(item), ownership }],
    messages: [],
    scenes: [],
    tables: [],
    combats: [],
    settings: {},
    packs: [],
  };
}

/** A small world of our own invention. Every id is `idFor(name)`. */
export function demoWorld(system: SystemId): World {
  if (isPlain(system)) return plainWorld(system);
  const translation = TRANSLATIONS[system];
  const tokens = PEOPLE.flatMap(tokensOf);
  const sceneId = idFor(SCENE);
  const combatants = tokens.map(({ _id, actorId }) => ({ _id, tokenId: _id, sceneId, actorId }));
  const documents = COMPENDIUM.map((ware) => itemOf(translation, ware));
  const world: World = {
    users: users(),
    actors: PEOPLE.map((person) => actorOf(translation, person)),
    items: WARES.map((ware) => ({ ...itemOf(translation, ware), ownership: { default: LEVELS.OBSERVER } })),
    messages: [],
    scenes: [{ _id: sceneId, name: SCENE, active: true, tokens }],
    tables: [RUMOURS],
    combats: [{ _id: idFor("Skirmish"), scene: sceneId, combatants }],
    settings: clone(translation.settings),
    packs: [{ id: "world.chandlery", title: "Harbour Chandlery", type: "Item", documents }],
  };
  return furnish(world, system, (ware, carried) => itemOf(translation, ware, carried));
}
