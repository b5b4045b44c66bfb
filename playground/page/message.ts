// Draws one of the bot's messages, with its components and files.
import {
  type APIButtonComponent,
  type APIMediaGalleryItem,
  type APIMessageComponent,
  ButtonStyle,
  ComponentType,
  SeparatorSpacingSize,
} from 'discord-api-types/v10';
import { html, nothing } from 'lit-html';
import { ref } from 'lit-html/directives/ref.js';
import type { Attachment, Message } from '../view.js';
import { markdown } from './markdown.js';
import type { Session } from './session.js';
import { formatSentAt } from './time.js';

export function drawMessage(message: Message, session: Session): unknown {
  const { bot, me } = session.view;
  return html`
    <article id="message-${message.id}" tabindex="-1"
      class="message ${message.isPrivate ? 'private' : ''} ${message.mentionsMe ? 'mentions-me' : ''}">
      ${cause(message, session)}
      <img class="avatar" src="icon.svg" alt="" />
      <header>
        <b>${bot.name}</b><span class="app-tag">APP</span>
        <time>${formatSentAt(message.sentAt, session.now(), me.locale)}</time>
      </header>
      <div class="body">${body(message, session)}</div>
      ${thread(message, session)}
      ${message.isPrivate ? privateFooter(message, session) : nothing}
    </article>`;
}

/** The line above a message that says which command or message it answers. */
function cause({ usedCommand, replyTo }: Message, session: Session): unknown {
  const { channel, messages } = session.view;
  if (usedCommand) {
    return html`<div class="cause"><b>${usedCommand.by}</b> used <span class="mention">${usedCommand.name}</span></div>`;
  }
  if (!messages.some(({ id }) => id === replyTo)) return nothing;
  return html`<div class="cause">
    <button @click=${() => session.jumpTo(channel.id, replyTo)}>In reply to an earlier message</button>
  </div>`;
}

function body(message: Message, session: Session): unknown {
  if (message.isLoading) return html`<span class="muted">${session.view.bot.name} is thinking…</span>`;
  // Discord shows a file by itself only in a plain message. In Components V2, a component must show it.
  const isPlain = message.components.every(({ type }) => type === ComponentType.ActionRow);
  return [
    message.content ? markdown(message.content, session) : nothing,
    isPlain ? message.attachments.map((file) => (file.isImage ? picture(file, file.name) : download(file))) : nothing,
    message.components.map((part) => component(part, message, session)),
  ];
}

function component(part: APIMessageComponent, message: Message, session: Session): unknown {
  const draw = (child: APIMessageComponent): unknown => component(child, message, session);
  const fileAt = (url: string): Attachment | undefined =>
    message.attachments.find(({ references }) => references.includes(url));
  const media = ({ media: { url }, description }: APIMediaGalleryItem): unknown => {
    const file = fileAt(url);
    return file ? picture(file, description ?? '') : missing(url);
  };

  switch (part.type) {
    case ComponentType.TextDisplay:
      return markdown(part.content, session);
    case ComponentType.ActionRow:
      return html`<div class="row">${part.components.map(draw)}</div>`;
    case ComponentType.Button:
      return button(part, message, session);
    case ComponentType.Container:
      return html`<div class="card" ${ref(accent(part.accent_color))}>${part.components.map(draw)}</div>`;
    case ComponentType.Section:
      return html`<div class="section"><div>${part.components.map(draw)}</div>${draw(part.accessory)}</div>`;
    case ComponentType.Separator:
      return html`<hr class="${part.divider === false ? 'blank' : ''}
        ${part.spacing === SeparatorSpacingSize.Large ? 'large' : ''}" />`;
    case ComponentType.MediaGallery:
      return html`<div class="gallery">${part.items.map(media)}</div>`;
    case ComponentType.Thumbnail:
      return html`<div class="thumbnail">${media(part)}</div>`;
    case ComponentType.File: {
      const file = fileAt(part.file.url);
      return file ? download(file) : missing(part.file.url);
    }
    default:
      return missing(`a component of type ${part.type}`);
  }
}

function button(part: APIButtonComponent, message: Message, session: Session): unknown {
  if (part.style === ButtonStyle.Premium) return missing('a premium button');
  const emoji =
    part.emoji && html`<span class="emoji">${part.emoji.id ? `:${part.emoji.name}:` : part.emoji.name}</span>`;
  const face = html`${emoji}${part.label ? html`<span class="label">${part.label}</span>` : nothing}`;
  if (part.style === ButtonStyle.Link) {
    return html`<a class="button secondary" href=${part.url} target="_blank" rel="noreferrer">${face} ↗</a>`;
  }

  const action = { type: 'press', messageId: message.id, customId: part.custom_id } as const;
  const isPending = [...session.pending].some((other) => JSON.stringify(other) === JSON.stringify(action));
  // A button with `disabled` would lose the keyboard's focus as soon as its cell is taken.
  return html`<button class="button ${ButtonStyle[part.style].toLowerCase()} ${isPending ? 'pending' : ''}"
    aria-disabled=${Boolean(part.disabled)} tabindex=${part.disabled ? -1 : 0}
    @click=${() => part.disabled || isPending || session.act(action)}>${face}</button>`;
}

/** The page's content security policy forbids a `style` attribute, so the colour is set on the element. */
const accent = (color: number | null | undefined) => (element: Element | undefined) => {
  const value = typeof color === 'number' ? `#${color.toString(16).padStart(6, '0')}` : '';
  (element as HTMLElement | undefined)?.style.setProperty('--accent', value);
};

const picture = ({ href }: Attachment, alt: string): unknown => html`<img class="picture" src=${href} alt=${alt} />`;

const download = ({ href, name, size }: Attachment): unknown => html`
  <div class="file">
    <span aria-hidden="true">📄</span>
    <div><a class="link" href=${href} download=${name}>${name}</a><small>${(size / 1024).toFixed(2)} KB</small></div>
  </div>`;

const missing = (what: string): unknown => html`<div class="missing">The playground cannot show ${what}.</div>`;

/** A thread that was opened on a message has that message's id. */
function thread(message: Message, session: Session): unknown {
  const opened = session.view.channels.find(({ id }) => id === message.id);
  if (!opened) return nothing;
  return html`<button class="thread" @click=${() => session.jumpTo(opened.id)}>
    <b>${opened.name}</b> <span class="link">Open thread ›</span>
  </button>`;
}

const privateFooter = ({ id }: Message, session: Session): unknown => html`
  <footer>Only you can see this · <button class="link" @click=${() => session.dismiss(id)}>Dismiss message</button></footer>`;
