// The least that a discord.js bot can do: no storage, rules or players. The board travels in the buttons' ids.
const connect = require('./client.cjs');

const ROWS = [0, 3, 6].map((first) => [first, first + 1, first + 2]);

/** Marks the clicked cell, and answers in the first free one. */
function boardAfter(customId) {
  const [cell, ...board] = customId;
  return board.with(cell, 'X').join('').replace('.', 'O');
}

function messageOf(board) {
  const lines = ROWS.map((cells) => cells.map((cell) => board[cell]).join(' | '));
  const button = (cell) => ({ type: 2, style: 2, label: board[cell], custom_id: cell + board });
  return {
    content: `\`\`\`\n${lines.join('\n--|---|--\n')}\n\`\`\``,
    components: ROWS.map((cells) => ({ type: 1, components: cells.map(button) })),
  };
}

connect((client) =>
  client.on('interactionCreate', (interaction) =>
    interaction.isButton()
      ? interaction.update(messageOf(boardAfter(interaction.customId)))
      : interaction.reply(messageOf('.........')),
  ),
);
