/** Worst first, so that a list with room for one badge shows the one that matters. */
export const FAULTS = ["destroyed", "broken", "jammed", "needsRepair"] as const;
