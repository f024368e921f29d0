// The entry to all that is drawn, loaded when something is first opened.

export { openBlueprint } from "./blueprints/editor";
export { openExchange } from "./blueprints/exchange";
export { addStarterContent } from "./blueprints/offers";
export { openCondition, openGearCheck } from "./condition/window";
export { openCraft } from "./craft/dialog";
export { openBoard } from "./board/window";
export { openAmend } from "./project/amend";
export { openCheck } from "./settings/check";
export { openWelcome } from "./settings/welcome";
export { openSettings } from "./settings/window";
export { openWorkshop } from "./workshop/window";
export { openGather } from "./gather/dialog";
export { openPlace } from "./places/editor";
export { openHarvest } from "./places/source";
export { openPlaces } from "./places/window";
export { learnFrom } from "./blueprints/formulas";
export { openActivities } from "./activities/window";
