export interface Rolled {
  total: number;
  /** One entry for each term of dice in the formula, with the faces that counted. */
  dice: { faces: number; results: number[] }[];
}
