/** A variant's rules, as plain data. With no optional field set, the first to get `inRow` marks in a line wins. */
export interface Rules {
  readonly size: number;
  readonly inRow: number;
  /** Whoever completes a line loses. */
  readonly lineLoses?: boolean;
  /** A player keeps only this many marks: one more removes their oldest. */
  readonly marksEach?: number;
  /** The game is drawn after this many plies. */
  readonly plyLimit?: number;
  /** The board is nine small boards, and lines count both within and across them. */
  readonly nested?: boolean;
}

const RULES = {
  classic: { size: 3, inRow: 3 },
  '4x4': { size: 4, inRow: 4 },
  '5x5': { size: 5, inRow: 4 },
  misere: { size: 3, inRow: 3, lineLoses: true },
  vanishing: { size: 3, inRow: 3, marksEach: 3, plyLimit: 60 },
  ultimate: { size: 9, inRow: 3, nested: true },
} as const satisfies Record<string, Rules>;

export type Variant = keyof typeof RULES;

export const VARIANTS: readonly Variant[] = Object.freeze(Object.keys(RULES) as Variant[]);

export const rulesOf = (variant: Variant): Rules => RULES[variant];
