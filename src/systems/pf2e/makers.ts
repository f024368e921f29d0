export { enchantments } from "./runes";
export { scribing } from "./scrolls";
