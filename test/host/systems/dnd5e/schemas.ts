import { dropped, initially, integer, number, type Schema, type Schemas } from "../../common/schema";
import { DND5E } from "./config";

const fields = (keys: object, schema: (key: string) => Schema): Schema =>
  Object.assign({}, ...Object.keys(keys).map(schema)) as Schema;

const CURRENCY = fields(DND5E.currencies, (coin) => ({ [`currency.${coin}`]: integer(0) }));
const DESCRIBED = { "description.value": initially("") };
const TYPED = { "type.value": initially(""), "type.baseItem": initially("") };
const EQUIPPABLE = { equipped: Boolean, attuned: Boolean, attunement: initially("") };
const USABLE = { activities: initially({}), "uses.spent": integer(0), "uses.max": initially("") };

const PHYSICAL: Schema = {
  ...DESCRIBED,
  container: initially(null),
  identified: initially(true),
  unidentified: initially({}),
  quantity: integer(1),
  "weight.value": number(0),
  "weight.units": initially("lb"),
  "price.value": number(0),
  "price.denomination": initially("gp"),
  rarity: initially(""),
  properties: initially([]),
};

const GEAR = { ...PHYSICAL, ...TYPED, ...EQUIPPABLE, ...USABLE, currency: dropped };
const INERT = { uses: dropped, activities: dropped };

const CREATURE: Schema = {
  ...CURRENCY,
  ...fields(DND5E.abilities, (key) => ({ [`abilities.${key}.value`]: integer(10) })),
  "attributes.hp.value": integer(0),
  "attributes.hp.max": initially(null),
  "attributes.hp.temp": initially(null),
  "attributes.hp.tempmax": initially(null),
  "attributes.ac.calc": initially("default"),
  skills: initially({}),
  tools: initially({}),
};

export const schemas: Schemas = {
  Actor: {
    character: CREATURE,
    npc: CREATURE,
    vehicle: CURRENCY,
    group: { ...CURRENCY, members: initially([]) },
  },
  Item: {
    weapon: GEAR,
    equipment: { ...GEAR, "armor.value": initially(null) },
    consumable: { ...GEAR, "type.subtype": initially(""), "uses.autoDestroy": Boolean },
    tool: GEAR,
    loot: {
      ...PHYSICAL,
      ...INERT,
      "type.value": initially(""),
      equipped: dropped,
      attuned: dropped,
      currency: dropped,
    },
    container: { ...PHYSICAL, ...INERT, ...EQUIPPABLE, ...CURRENCY, quantity: () => 1 },
    ...Object.fromEntries(
      ["spell", "feat", "class", "subclass", "race", "background", "facility"].map((type) => [type, DESCRIBED]),
    ),
  },
};
