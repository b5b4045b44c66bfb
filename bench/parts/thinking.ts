import { pick } from '../../dist/src/opponents/random.js';
import { isClosed, isPrivate, openCellsOf } from '../../test/fake-discord/view.js';
import { Load } from '../harness/load.js';
import { measure } from '../harness/measure.js';
import { size } from '../harness/options.js';
import { comparison, faults, figure, type Row, total, under } from '../harness/report.js';
import { onStage, type Stage } from '../harness/stage.js';
import { interleave, median } from '../harness/statistics.js';

const THINKING_GAMES = 20;

/** People who answer the strongest level of ultimate at once, so that it is always thinking about every game. */
class UltimateLoad {
  /** Of the clicks on cells. Picking a small board takes no thought. */
  readonly waits: number[] = [];
  unanswered = 0;
  refused = 0;
  readonly #stage: Stage;
  readonly #playing: Promise<unknown>;
  #isStopped = false;

  constructor(stage: Stage, games: number) {
    this.#stage = stage;
    this.#playing = Promise.all(Array.from({ length: games }, () => this.#play()));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#playing;
  }

  async #play(): Promise<void> {
    while (!this.#isStopped) {
      const person = this.#stage.discord.person('player', this.#stage.channels(1)[0]);
      let board = await this.#boardFrom(
        person.command('tictactoe start', { variant: 'ultimate', difficulty: 'perfect' }),
      );
      while (board && !isClosed(board) && !this.#isStopped) {
        const began = performance.now();
        const click = person.click(board, pick(openCellsOf(board), Math.random));
        board = await this.#boardFrom(click);
        if (board && click.payload.data.custom_id.includes(':cell.')) this.waits.push(performance.now() - began);
      }
    }
  }

  async #boardFrom(interaction) {
    const answer = await interaction.reply();
    if (answer && !isPrivate(answer)) return answer;
    if (answer) this.refused++;
    else this.unanswered++;
    return undefined;
  }
}

const classicBeside = (thinkingGames: number) => () =>
  onStage({}, async (stage) => {
    const bot = await stage.launch();
    const ultimate = new UltimateLoad(stage, thinkingGames);
    const classic = new Load(stage, { games: 20, pauseMs: 100, options: { difficulty: 'perfect' } });
    const stopBoth = () => Promise.all([classic.stop(), ultimate.stop()]);
    // Or the slowest moves would be the first ones, whose code is not compiled yet.
    const warmUp = classic.advance(size(200, 50));
    const { p99Ms } = await warmUp.then(() => measure(bot, classic, size(1000, 200))).finally(stopBoth);
    const { waits, unanswered, refused } = ultimate;
    return { p99Ms, failed: classic.failed, moves: waits.length, waitMs: median(waits), unanswered, refused };
  });

export async function thinking(): Promise<Row[]> {
  const { busy, idle } = await interleave({ busy: classicBeside(THINKING_GAMES), idle: classicBeside(0) });
  const name = `Classic move beside ${THINKING_GAMES} ultimate games, p99, ms`;
  return [
    comparison(name, busy.p99Ms, ['alone', idle.p99Ms], under(50)),
    faults('Failed classic moves', [...busy.failed, ...idle.failed]),
    figure('Ultimate move, median, ms', busy.waitMs),
    total('Ultimate moves', busy.moves),
    faults('Ultimate clicks unanswered', busy.unanswered),
    faults('Ultimate clicks refused', busy.refused),
  ];
}
