// Built as one plain script, which is fetched only when a question is asked before `start.ts` has arrived.

import { useWorldsSystem } from "./api/system";

useWorldsSystem();

export { api } from "./api";
export { currentSystem } from "./foundry/system";
