import type { Opponent } from '../../games/load.js';
import type { Interaction, Person } from '../interactions/interaction.js';
import { user } from './options.js';

/** The option that says which game is meant, for someone who has several in a channel. */
export const opponentOption = user('option.whichOpponent');

export const opponentIn = ({ applicationId }: Interaction, person: Person | undefined): Opponent | undefined =>
  person && (person.id === applicationId ? 'bot' : { userId: person.id });
