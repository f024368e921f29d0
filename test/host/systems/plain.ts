// Systems of which only the types of document are modelled. They clean nothing, prepare nothing and have no rules.

import { isData } from "../common/data";
import type { PlainSystemId } from "../common/protocol";
import { counter, type GameSystem } from "./system";
import { worldbuilding } from "./worldbuilding";

const TYPES: Record<PlainSystemId, [title: string, actors: string, items: string]> = {
  swade: [
    "Savage Worlds",
    "character,npc",
    "weapon,armor,shield,gear,consumable,skill,edge,hindrance,power,ability,action",
  ],
  wfrp4e: [
    "Warhammer Fantasy Roleplay 4e",
    "character,npc,creature",
    "ammunition,armour,container,money,trapping,weapon,cargo,vehicleMod,career,critical,disease,injury,mutation,prayer,psychology,talent,skill,spell,trait,extendedTest",
  ],
  "cyberpunk-red-core": [
    "Cyberpunk RED",
    "character,mook",
    "ammo,armor,clothing,cyberdeck,cyberware,drug,gear,itemUpgrade,program,vehicle,weapon,criticalInjury,netarch,role,skill",
  ],
  pf1: [
    "Pathfinder 1e",
    "character,npc",
    "weapon,equipment,consumable,loot,container,class,spell,feat,buff,attack,race",
  ],
  "forbidden-lands": [
    "Forbidden Lands",
    "character,monster",
    "armor,gear,weapon,rawMaterial,criticalInjury,talent,spell,monsterAttack,monsterTalent,building,hireling",
  ],
  dragonbane: [
    "Dragonbane",
    "character,npc,monster",
    "armor,helmet,item,material,weapon,ability,injury,kin,profession,recipe,skill,spell",
  ],
  shadowdark: [
    "Shadowdark",
    "Player,NPC",
    "Armor,Basic,Gem,Potion,Scroll,Wand,Weapon,Ancestry,Background,Boon,Class,Class Ability,Deity,Effect,Language,Patron,Property,Spell,Talent",
  ],
  daggerheart: [
    "Daggerheart",
    "character,adversary",
    "loot,consumable,weapon,armor,ancestry,community,class,subclass,feature,domainCard,beastform",
  ],
};

const untyped = (types: string) => Object.fromEntries(types.split(",").map((type) => [type, {}]));

const leavesOf = (value: unknown, path: string): [string, unknown][] =>
  isData(value) ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, `${path}.${key}`)) : [[path, value]];

function plainSystem(id: PlainSystemId): GameSystem {
  const [title, actors, items] = TYPES[id];
  return {
    ...worldbuilding,
    id,
    title,
    version: "1.0.0",
    schemas: { Actor: untyped(actors), Item: untyped(items) },
    rollData: undefined,
    sheets: {
      ...worldbuilding.sheets,
      stats: () => [],
      purse: (actor) =>
        leavesOf(actor.system, "system").flatMap(([path, value]) =>
          typeof value === "number" ? counter(actor, path, path, value) : [],
        ),
    },
  };
}

export const PLAIN_SYSTEMS = Object.fromEntries(
  (Object.keys(TYPES) as PlainSystemId[]).map((id) => [id, plainSystem(id)]),
) as Record<PlainSystemId, GameSystem>;
