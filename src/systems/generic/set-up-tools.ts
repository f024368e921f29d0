export { PRESETS } from "./presets";
export { configProposal } from "./proposal";
export { configQuestions } from "./questions";
export { configWarnings } from "./warnings";
