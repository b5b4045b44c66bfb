import { setTimeout as sleep } from 'node:timers/promises';
import { DEADLINE_MS } from '../../test/fake-discord/interaction.js';
import { type Contender, ECHO, OURS } from '../harness/contenders.js';
import { size } from '../harness/options.js';
import { comparison, gapAtMost, type Row, under, written } from '../harness/report.js';
import { onStage } from '../harness/stage.js';
import { interleave } from '../harness/statistics.js';

const CLICKS = size(6000, 300);
const STARTS_AT_ONCE = 100;

/** Starts the games at leisure, and then has every player click in the same instant. */
function clickAtOnce(contender: Contender) {
  return onStage({ contender, servers: 100 }, async (stage) => {
    const { discord } = stage;
    await stage.launch();
    const people = stage.channels(CLICKS).map((channel) => discord.person('player', channel));
    const boards = [];
    for (let first = 0; first < CLICKS; first += STARTS_AT_ONCE) {
      const group = people.slice(first, first + STARTS_AT_ONCE);
      boards.push(...(await Promise.all(group.map((person) => person.type('tictactoe start')))));
    }
    await sleep(500);

    let open = 0;
    let sockets = 0;
    discord.api.server.on('connection', (socket) => {
      sockets = Math.max(sockets, ++open);
      socket.on('close', () => open--);
    });
    const clicks = people.map((person, index) => person.click(boards[index], 4));
    await sleep(DEADLINE_MS + 1000);
    return { missed: clicks.filter(({ answerType }) => !answerType).length, sockets };
  });
}

export async function burst(): Promise<Row[]> {
  const { ours, echo } = await interleave({ ours: () => clickAtOnce(OURS), echo: () => clickAtOnce(ECHO) });
  return [
    {
      ...comparison(`Missed of ${written(CLICKS)} clicks at once`, ours.missed, ['echo', echo.missed], gapAtMost(0)),
      ratio: '',
    },
    comparison('New sockets open at once', ours.sockets, ['echo', echo.sockets], under(300)),
  ];
}
