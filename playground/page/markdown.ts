// Draws Discord's markdown. The templates insert every value as text, so nothing in a message can become markup.
import { parse } from 'discord-markdown-parser';
import { html } from 'lit-html';
import type { Session } from './session.js';
import { formatRelativeTime, formatTime } from './time.js';

type MarkdownNode = ReturnType<typeof parse>[number];

const MESSAGE_LINK = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?$/;

/** The page is drawn every second for its countdowns, and parsing is the slow part of that. */
const parsed = new Map<string, MarkdownNode[]>();

export function markdown(source: string, session: Session): unknown {
  const nodes = parsed.get(source) ?? parse(source, 'extended').map(withWholeKeycaps).flatMap(asDiscordShows);
  parsed.set(source, nodes);
  return html`<div class="markdown">${nodes.map((node) => draw(node, session))}</div>`;
}

/** The parser cuts an emoji such as 1️⃣ into its three characters, unless it begins a line. */
function withWholeKeycaps(node: MarkdownNode, index: number, nodes: MarkdownNode[]): MarkdownNode {
  const isMiddle = (other?: MarkdownNode): boolean => other?.type === 'twemoji' && other.name === '\ufe0f';
  if (isMiddle(node)) return { ...node, name: `${nodes[index - 1]?.content?.at(-1) ?? ''}\ufe0f\u20e3` };
  if (node.type !== 'text') return node;
  const rest = node.content.replace(/^\u20e3/, '');
  return { ...node, content: isMiddle(nodes[index + 1]) ? rest.slice(0, -1) : rest };
}

/** The parser knows no lists, and keeps the line break after a code block, which Discord drops. */
function asDiscordShows(node: MarkdownNode, index: number, nodes: MarkdownNode[]): MarkdownNode[] {
  const before = nodes[index - 1]?.type ?? 'br';
  if (node.type === 'br' && before === 'codeBlock') return [];
  if (node.type !== 'text' || !['br', 'heading', 'subtext'].includes(before)) return [node];
  return [{ ...node, content: node.content.replace(/^[-*] /, ' • ') }];
}

function draw(node: MarkdownNode, session: Session): unknown {
  const { me, members, bot } = session.view;
  const inner = Array.isArray(node.content) ? node.content.map((child) => draw(child, session)) : node.content;
  switch (node.type) {
    case 'br':
    case 'newline':
      return '\n';
    case 'strong':
      return html`<strong>${inner}</strong>`;
    case 'em':
      return html`<em>${inner}</em>`;
    case 'underline':
      return html`<u>${inner}</u>`;
    case 'strikethrough':
      return html`<s>${inner}</s>`;
    case 'spoiler':
      return html`<span class="spoiler" tabindex="0">${inner}</span>`;
    case 'inlineCode':
      return html`<code>${inner}</code>`;
    case 'codeBlock':
      return html`<pre>${inner}</pre>`;
    case 'blockQuote':
      return html`<blockquote>${inner}</blockquote>`;
    case 'heading':
      return html`<div class="heading" role="heading" aria-level=${node.level + 2}>${inner}</div>`;
    case 'subtext':
      return html`<small>${inner}</small>`;
    case 'twemoji':
      return html`<span class="emoji">${node.name}</span>`;
    case 'emoji':
      return `:${node.name}:`;
    case 'everyone':
    case 'here':
      return `@${node.type}`;
    case 'role':
      return html`<span class="mention">@unknown-role</span>`;
    case 'user': {
      const user = [...members, bot].find(({ id }) => id === node.id);
      return html`<span class="mention">@${user?.name ?? 'unknown-user'}</span>`;
    }
    case 'channel':
      return channelLink(session, node.id);
    case 'slashCommand': {
      const name = `/${node.fullName}`;
      return html`<button class="mention" @click=${() => session.draft(`${name} `)}>${name}</button>`;
    }
    case 'timestamp':
      return timestamp(Number(node.timestamp) * 1000, node.format ?? 'f', session.now(), me.locale);
    case 'link':
      return link(session, node.target, inner);
    case 'url':
    case 'autolink':
      return link(session, node.target);
    default:
      return inner;
  }
}

function timestamp(time: number, style: string, now: number, locale: string): unknown {
  const text = style === 'R' ? formatRelativeTime(time, now, locale) : formatTime(time, style, locale);
  return html`<time title=${formatTime(time, 'F', locale)}>${text}</time>`;
}

/** A link to a channel or message of Discord's leads to the playground's own. */
function link(session: Session, url: string, label?: unknown): unknown {
  const [, channelId, messageId] = MESSAGE_LINK.exec(url) ?? [];
  if (channelId && label) {
    return html`<button class="link" @click=${() => session.jumpTo(channelId, messageId)}>${label}</button>`;
  }
  if (channelId) return channelLink(session, channelId, messageId);
  if (!/^https?:\/\//.test(url)) return label ?? url;
  return html`<a class="link" href=${url} target="_blank" rel="noreferrer">${label ?? url}</a>`;
}

function channelLink(session: Session, channelId: string, messageId?: string): unknown {
  const name = session.view.channels.find(({ id }) => id === channelId)?.name ?? 'unknown';
  const label = messageId ? `#${name} › 💬` : `#${name}`;
  return html`<button class="mention" @click=${() => session.jumpTo(channelId, messageId)}>${label}</button>`;
}
