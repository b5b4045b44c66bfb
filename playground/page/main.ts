// Draws the page: the controls, and beside them the channels and the open channel's messages.
import { html, nothing, render } from 'lit-html';
import { repeat } from 'lit-html/directives/repeat.js';
import type { Channel } from '../view.js';
import { Composer } from './composer.js';
import { drawMessage } from './message.js';
import { drawPanel, pingBadge } from './panel.js';
import { Session } from './session.js';

const SIGNS = { text: '#', thread: '↳', dm: '@' };

const session = await Session.open();
const composer = new Composer(session);
let newestShown: string | undefined;

function draw(): void {
  const { channel, channels } = session.view;
  const messages = session.view.messages.filter(({ id }) => !session.dismissed.has(id));
  const threadsOf = ({ id }: Channel): Channel[] => channels.filter(({ parentId }) => parentId === id);
  const listed = channels.filter(({ parentId }) => !parentId).flatMap((parent) => [parent, ...threadsOf(parent)]);
  document.documentElement.dataset.theme = session.theme;
  document.body.ariaBusy = String(session.isBusy);
  render(
    html`
      ${drawPanel(session)}
      <main class="stage">
        <div class="screen ${session.width}">
          <nav aria-label="Channels"><h2>Playground</h2>${listed.map(channelButton)}</nav>
          <section class="chat" aria-label=${channel.name}>
            <h2><span class="muted">${SIGNS[channel.kind]}</span> ${channel.name}</h2>
            <div class="scroller">
              <div role="log" aria-live="off">
                ${channel.kind === 'thread' ? nothing : welcome()}
                ${repeat(
                  messages,
                  ({ id }) => id,
                  (message) => drawMessage(message, session),
                )}
              </div>
            </div>
            ${composer.element}
          </section>
        </div>
      </main>`,
    document.body,
  );

  // The scroller is laid out from the bottom, so 0 is its end.
  const newest = `${channel.id} ${messages.at(-1)?.id}`;
  if (newest !== newestShown) document.querySelector('.scroller')?.scrollTo({ top: 0 });
  newestShown = newest;
}

function channelButton({ id, name, kind }: Channel): unknown {
  const { me, channel } = session.view;
  const pings = session.unreadPings(me.id).filter(({ channelId }) => channelId === id);
  return html`
    <button class="channel ${kind}-channel" aria-current=${id === channel.id} @click=${() => session.jumpTo(id)}>
      <span class="muted" aria-hidden="true">${SIGNS[kind]}</span><span class="label">${name}</span>
      ${pingBadge(pings.length)}
    </button>`;
}

function welcome(): unknown {
  const { me, members, channel } = session.view;
  const friend = members.find(({ id }) => id !== me.id)?.name;
  const starters = [
    { title: 'Play the bot', line: '/tictactoe start' },
    { title: 'Solve today’s puzzle', line: '/tictactoe puzzle' },
    { title: 'Try ultimate', line: '/tictactoe start variant:ultimate' },
    channel.kind === 'dm'
      ? { title: 'See what else there is', line: '/tictactoe help' }
      : { title: `Challenge ${friend}`, line: `/tictactoe start opponent:@${friend}` },
  ];
  const buttons = starters.map(
    ({ title, line }) => html`
      <button @click=${() => session.act({ type: 'command', line })}><b>${title}</b><span>${line}</span></button>`,
  );
  return html`
    <div class="welcome">
      <img src="icon.svg" alt="" />
      <h3>Your move, ${me.name}.</h3>
      <p>Try one of these, or type <kbd>/</kbd> for every command. Become another member to play both sides,
        and move the clock on to see a turn run out.</p>
      <div class="starters">${buttons}</div>
    </div>`;
}

session.addEventListener('change', draw);
setInterval(draw, 1000);
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  session.draft('/');
});
draw();
composer.focus();
