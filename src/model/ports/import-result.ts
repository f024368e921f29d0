export interface ImportResult {
  /** How many blueprints were added or changed. */
  imported: number;
  /** How many places and harvest rules were added or changed. Absent when none were. */
  places?: number;
  /** The rows that were left out. `line` is the row's number as a spreadsheet shows it, or its place in a JSON list. */
  bad: { line: number; name: string; message: string }[];
  /** Names the columns that were ignored or set aside, and the totals that were skipped. Absent when there are none. */
  notes?: string[];
}
