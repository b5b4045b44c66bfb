/** What a host's listener for `puzzleSolved` gets. */
export interface PuzzleSolvedInfo {
  /** The person and the date, as in `80351110224678912:2030-01-31`. An event that comes again has the same id. */
  readonly id: string;
  readonly userId: string;
  /** Where the winning move was made. In a DM, `guildId` is `null`. */
  readonly guildId: string | null;
  readonly channelId: string;
  /** The puzzle's UTC date, such as `2030-01-31`. */
  readonly date: string;
  /** The puzzle was a win in this many moves. */
  readonly winIn: number;
  /** The try on which it was solved, from 1 to 3. */
  readonly tries: number;
  /** How many days in a row the person has solved, this one included. */
  readonly streak: number;
}
