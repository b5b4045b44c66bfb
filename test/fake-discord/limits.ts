// The limits that Discord documents. Each check returns the ones that a payload breaks.
import { buttonsOf, COMPONENTS_V2, partsOf, textOf } from './view.js';

const broken = (rules) => Object.keys(rules).filter((rule) => !rules[rule]);
/** Discord counts code points. A text has no more of those than UTF-16 units, so a short one needs no counting. */
const isWithin = (text, least, most) =>
  (text ?? '').length >= least && ((text ?? '').length <= most || [...text].length <= most);
const areDistinct = (values) => new Set(values).size === values.length;

export function messageFaults(message) {
  const parts = partsOf(message);
  const buttons = buttonsOf(message);
  const rows = parts.filter(({ type }) => type === 1);
  const texts = parts.filter(({ type }) => type === 10).map(({ content }) => content);
  const media = parts.flatMap(({ file, items = [] }) => (file ? [file] : items.map((item) => item.media)));
  const uploaded = (message.attachments ?? []).map(({ filename }) => `attachment://${filename}`);
  const isV2 = (message.flags & COMPONENTS_V2) !== 0;
  return broken({
    'a message is not empty': parts.length > 0 || message.content || message.embeds.length > 0,
    'a V2 message has only components': !isV2 || (!message.content && message.embeds.length === 0),
    'a legacy message has only rows, and at most 5': isV2 || (rows.length === message.components.length && !rows[5]),
    'a message has at most 40 components': parts.length <= 40,
    'the content has at most 2000 characters': isWithin(message.content, 0, 2000),
    'a file that is shown was uploaded': media.every(
      ({ url }) => !url.startsWith('attachment:') || uploaded.includes(url),
    ),
    'an alt text has at most 1024 characters': parts
      .flatMap(({ items = [] }) => items)
      .every(({ description }) => isWithin(description, 0, 1024)),
    'a text is not blank': texts.every((text) => text.trim()),
    'the texts have at most 4000 characters': isWithin(texts.join(''), 0, 4000),
    'a row has 1 to 5 buttons': rows.every(({ components }) => components.length >= 1 && components.length <= 5),
    'a button has a label or an emoji': buttons.every(({ label, emoji }) => label?.trim() || emoji),
    'a label has at most 80 characters': buttons.every(({ label }) => isWithin(label, 0, 80)),
    'a custom id has 1 to 100 characters': buttons.every(({ custom_id }) => isWithin(custom_id, 1, 100)),
    'custom ids differ': areDistinct(buttons.map(({ custom_id }) => custom_id)),
    'an emoji is one': buttons.every(({ emoji }) => !emoji || emoji.id || /^\p{RGI_Emoji}$/v.test(emoji.name)),
    ...((isV2 || message.pinged?.length > 0) && houseRules(message)),
  });
}

/** A phone's notification shows only the `content`. */
export const pingFaults = ({ content }) =>
  broken({ 'a ping has words in its content': /\p{L}{2}/u.test(content ?? '') });

/** Discord would take these, but we promise better. A test's host bot writes legacy messages, and is spared. */
function houseRules(message) {
  const words = [textOf(message), ...buttonsOf(message).map(({ label }) => label)].join('\n');
  const drawings = textOf(message).match(/```\w*\n[^`]*```/g) ?? [];
  return {
    'allowed_mentions parses nothing': message.allowed_mentions?.parse?.length === 0,
    'no placeholder is left unfilled': !/\{[a-z]{2,}\w*\}|undefined|NaN|\[object/.test(words),
    'a drawing fits 30 columns': drawings.flatMap((drawing) => drawing.split('\n')).every((line) => line.length <= 30),
  };
}

const spellings = (node, field) => [node[field], ...Object.values(node[`${field}_localizations`] ?? {})];
const longest = (node, field) => Math.max(...spellings(node, field).map((text) => String(text ?? '').length));
const optionsUnder = (node) => (node.options ?? []).flatMap((option) => [option, ...optionsUnder(option)]);

export function commandFaults(command) {
  const nodes = [command, ...optionsUnder(command)];
  const choices = nodes.flatMap((node) => node.choices ?? []);
  const typed = command.type === 1 ? nodes : [];
  const all = (items, field, test) => items.flatMap((item) => spellings(item, field)).every(test);
  const sizes = [...nodes, ...choices].flatMap((node) => ['name', 'description', 'value'].map((f) => longest(node, f)));
  return broken({
    'a name has 1 to 32 characters': all(nodes, 'name', (name) => isWithin(name, 1, 32)),
    'a typed name is one lower-case word': all(typed, 'name', (name) => /^[-_\p{Ll}\p{Lo}\p{N}]+$/u.test(name)),
    'a description has 1 to 100 characters': all(typed, 'description', (text) => isWithin(text, 1, 100)),
    'a choice has 1 to 100 characters': all(choices, 'name', (name) => isWithin(name, 1, 100)),
    'there are at most 25 options or choices': nodes.every((node) => !node.options?.[25] && !node.choices?.[25]),
    'required options come first': nodes.every(({ options = [] }) =>
      options.every(({ required }, i) => !required || i === 0 || options[i - 1].required),
    ),
    'a command has at most 8000 characters': sizes.reduce((sum, size) => sum + size) <= 8000,
  });
}
