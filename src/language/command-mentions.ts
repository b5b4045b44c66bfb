/** A subcommand with no options, as texts write it: `/{command} start` in backticks. The help fills in `{name}`. */
const SUBCOMMAND = /`\/\{command\}(-admin)? ([a-z-]+|\{name\})`/g;

/** Any mention of a command, with or without options. */
const COMMAND = /\/\{command\}(-admin)?/g;

const AFTER_SENTENCE = /(?<=[.!?] |[。！？\n])/;

/** What is known of the bot's commands, and so how texts mention them. Both collections go by a command's name. */
export class CommandMentions {
  /** With its id, a command becomes a mention that Discord lets the reader tap. */
  readonly ids = new Map<string, string>();
  /** The commands that a host has not registered. A sentence that recommends one of them is left out. */
  readonly unregistered = new Set<string>();
  readonly command: string;

  constructor(command: string) {
    this.command = command;
  }

  /** The text as it holds now, with its other placeholders still to be filled. */
  applyTo(text: string): string {
    if (!text.includes('/{command}')) return text;
    const isTrue = (sentence: string): boolean =>
      [...sentence.matchAll(COMMAND)].every(([, suffix = '']) => !this.unregistered.has(this.command + suffix));
    const kept = this.unregistered.size === 0 ? text : text.split(AFTER_SENTENCE).filter(isTrue).join('').trim();
    return kept.replace(SUBCOMMAND, (written, suffix = '', subcommand) => {
      const id = this.ids.get(this.command + suffix);
      return id ? `</${this.command}${suffix} ${subcommand}:${id}>` : written;
    });
  }
}
