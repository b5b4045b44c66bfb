// The playground's own controls, beside the imitation of Discord.
import { Locale } from 'discord-api-types/v10';
import { html, nothing } from 'lit-html';
import { CLOCK_STEPS, type Member } from '../view.js';
import type { Session } from './session.js';

const STEPS = Object.keys(CLOCK_STEPS) as (keyof typeof CLOCK_STEPS)[];

/** Discord's languages, each under its own name for itself. */
const LANGUAGES = Object.values(Locale)
  .map((locale) => ({
    locale,
    name: new Intl.DisplayNames(locale, { type: 'language', languageDisplay: 'standard' }).of(locale) ?? locale,
  }))
  .sort((a, b) => a.name.localeCompare(b.name));

export function drawPanel(session: Session): unknown {
  const { me, members, serverLocale } = session.view;
  const time = new Date(session.now()).toLocaleString('en', {
    weekday: 'short',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
  return html`
    <aside class="panel" aria-label="Playground controls">
      <header>
        <img src="icon.svg" alt="" />
        <h1>Tic-tac-toe <span>playground</span></h1>
      </header>
      <p><b>This is not Discord.</b> It is the real bot in an imitation, all on your computer.</p>
      <fieldset class="members">
        <legend>You are</legend>
        ${members.map((member) => memberButton(member, session))}
      </fieldset>
      ${languageMenu(session, 'member', `${me.name}’s language`, me.locale)}
      ${languageMenu(session, 'server', 'Server’s language, for public boards', serverLocale)}
      <fieldset class="steps">
        <legend>Clock <time>${time}</time></legend>
        ${STEPS.map((step) => html`<button @click=${() => session.act({ type: 'clock', step })}>+1 ${step}</button>`)}
      </fieldset>
      ${toggle(session, 'width', 'Width', { phone: 'Phone', wide: 'Wide' })}
      ${toggle(session, 'theme', 'Theme', { light: 'Light', dark: 'Dark' })}
    </aside>`;
}

export const pingBadge = (count: number): unknown =>
  count > 0 ? html`<span class="badge" role="img" aria-label="Pings: ${count}">${count}</span>` : nothing;

const memberButton = ({ id, name, isManager }: Member, session: Session): unknown => html`
  <button aria-pressed=${id === session.view.me.id} @click=${() => session.choose('member', name)}>
    <span class="initial" aria-hidden="true">${name[0]}</span>
    <span>${name} ${isManager ? html`<small>manager</small>` : nothing}</span>
    ${pingBadge(session.unreadPings(id).length)}
  </button>`;

function languageMenu(session: Session, of: 'member' | 'server', label: string, current: string): unknown {
  const choose = ({ target }: Event): unknown =>
    session.act({ type: 'language', of, locale: (target as HTMLSelectElement).value });
  const options = LANGUAGES.map(
    ({ locale, name }) => html`<option value=${locale} .selected=${locale === current}>${name}</option>`,
  );
  return html`<label><span>${label}</span><select name=${of} @change=${choose}>${options}</select></label>`;
}

function toggle(session: Session, name: 'width' | 'theme', legend: string, labels: Record<string, string>): unknown {
  const buttons = Object.entries(labels).map(
    ([value, label]) =>
      html`<button aria-pressed=${session[name] === value} @click=${() => session.choose(name, value)}>${label}</button>`,
  );
  return html`<fieldset class="toggle ${name}"><legend>${legend}</legend>${buttons}</fieldset>`;
}
