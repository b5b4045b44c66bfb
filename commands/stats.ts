// A person's records: the command that shows them, and the manager's command that clears them.

import {
  adminSubcommand,
  type Context,
  type Feature,
  forManagers,
  onClick,
  publicTranslator,
  subcommand,
} from '../src/discord/feature.js';
import { user } from '../src/discord/options.js';
import { ephemeral, update } from '../src/discord/reply.js';
import { defineButton, NOBODY, SUBJECT } from '../src/discord/screens/button.js';
import { bold, card, confirmationScreen, type Lines, mention, text } from '../src/discord/screens/parts.js';
import { headToHeadName, levelName, ratingName } from '../src/discord/screens/theme.js';
import type { Translator } from '../src/language/translator.js';
import { LEVELS } from '../src/opponents/levels.js';
import {
  type GameResult,
  highestBeaten,
  isProvisional,
  type PlayerRecord,
  type Rating,
  sumOf,
  type Tallies,
  type Tally,
} from '../src/records/records.js';
import { VARIANTS, type Variant } from '../src/rules/variants.js';

const RESULT_SIGNS: Record<GameResult, string> = { win: '✅', draw: '➖', loss: '❌', hinted: '💡' };

/** `userId` is `NOBODY` for the whole server. */
const CLEAR = defineButton('clear', { userId: SUBJECT });

const statsCommand = subcommand({
  name: 'stats',
  description: 'command.stats',
  options: { user: user('option.statsUser') },
  async run(context, { user }) {
    const { store, registry, interaction } = context;
    const { guildId, userId: callerId } = interaction;
    const userId = user?.id ?? callerId;
    const settings = await context.settings.current(guildId);
    const isInServer = guildId !== null;
    // What a person plays in DMs is for them alone to see.
    const record = isInServer || userId === callerId ? await store.records.player(guildId, userId) : undefined;
    const ratings = isInServer && settings.ratings ? await store.records.ratings(guildId, userId) : {};
    const featureLines = (t: Translator): Promise<Lines> =>
      Promise.all(registry.features.map((feature) => feature.statsLine?.({ ...context, t }, userId)));

    // Stats with nothing in them are no news for the channel.
    const isPublic =
      isInServer && (Boolean(record?.lastResults.length) || (await featureLines(context.t)).some(Boolean));
    const t = isPublic ? publicTranslator(context, settings) : context.t;
    const body = text(
      `### ${t(isInServer ? 'stats.title' : 'stats.titleInDms', { player: mention(userId) })}`,
      ...(record ? recordLines(t, record, ratings, context.clock.now()) : [t('stats.private')]),
      ...(await featureLines(t)),
      await rivalryLine({ ...context, t }, userId),
    );
    return { kind: isPublic ? 'post' : 'ephemeral', screen: [card(settings.color, body)] };
  },
});

function recordLines(
  t: Translator,
  record: PlayerRecord,
  ratings: Partial<Record<Variant, Rating>>,
  now: number,
): Lines {
  const { variants, earlier, streak, bestStreak, lastResults } = record;
  if (lastResults.length === 0) return [t('stats.none')];
  return [
    ...VARIANTS.flatMap((variant) => variantLines(t, variant, now, variants[variant], ratings[variant])),
    earlier && earlierLine(t, earlier),
    `\n${t('stats.last', { results: lastResults.map((result) => RESULT_SIGNS[result]).join(' ') })}`,
    bestStreak > 0 && t('stats.streak', { streak, best: bestStreak }),
  ];
}

function variantLines(t: Translator, variant: Variant, now: number, tallies: Tallies = {}, rating?: Rating): Lines {
  const againstBot = LEVELS.flatMap((level) => tallies[level] ?? []);
  if (!rating && !tallies.people && againstBot.length === 0) return [];
  const name = bold(t(`variant.${variant}`));
  const beaten = highestBeaten(tallies);
  return [
    rating ? `${name} · ${t('stats.rating', { rating: ratingName(rating.rating, isProvisional(rating, now)) })}` : name,
    tallies.people && t('stats.people', { tally: tallyName(t, tallies.people) }),
    againstBot.length > 0 && t('stats.bot', { tally: tallyName(t, sumOf(againstBot)) }),
    beaten && t('stats.highest', { level: levelName(t, variant, beaten) }),
  ];
}

function earlierLine(t: Translator, { against, bestStreak }: NonNullable<PlayerRecord['earlier']>): string {
  const beaten = highestBeaten(against);
  const facts = [
    bold(t('stats.earlier')),
    tallyName(t, sumOf(Object.values(against))),
    bestStreak > 1 && t('stats.earlierStreak', { best: bestStreak }),
    beaten && t('stats.highest', { level: t(`level.${beaten}`) }),
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Each language has its own order for the three numbers. */
function tallyName(t: Translator, { win = 0, draw = 0, loss = 0, hinted }: Tally): string {
  const tally = t('stats.tally', {
    wins: t('stats.wins', { count: win }),
    draws: t('stats.draws', { count: draw }),
    losses: t('stats.losses', { count: loss }),
  });
  return hinted ? t('stats.hinted', { tally, count: hinted }) : tally;
}

async function rivalryLine({ store, interaction, t }: Context, userId: string): Promise<string | undefined> {
  if (userId === interaction.userId) return undefined;
  const { score } = await store.records.pair(interaction.guildId, interaction.userId, userId);
  return t('stats.rivalry', { score: headToHeadName(t, mention(interaction.userId), mention(userId), score) });
}

const clearRecordsCommand = adminSubcommand({
  name: 'clear-records',
  description: 'command.clearRecords',
  options: { user: user('option.clearUser') },
  run({ t }, { user }) {
    const question = user
      ? t('clearRecords.questionAboutOne', { player: mention(user.id) })
      : t('clearRecords.questionAboutAll');
    const yesId = CLEAR.id({ userId: user?.id ?? NOBODY });
    return ephemeral(confirmationScreen(t, question, 'button.confirmClearRecords', yesId));
  },
});

const onClear = onClick(
  CLEAR,
  forManagers(async ({ store, guildId, t }, { userId }) => {
    await store.eraser.clearRecords(guildId, userId === NOBODY ? undefined : userId);
    return update([text(t('clearRecords.done'))]);
  }),
);

export const statsFeature: Feature = {
  commands: [statsCommand],
  adminCommands: [clearRecordsCommand],
  buttons: [onClear],
};
