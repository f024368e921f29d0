export { scribing } from "./scrolls";
export { enchantments, profilesOf } from "./templates";
