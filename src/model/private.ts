import type { Session } from './session.ts';

/** Not `this.#private`, `#privateField` or the fragment of a link. An input method may type a wide ＃. */
const TAG = /(?<![\w/&#-]|\w\.)[#＃]private(?![\w-])/i;

/** Whether a person wrote `#private` in a prompt, or after a slash command. */
export const isPrivate = ({ turns }: Session): boolean =>
  turns.some(({ entries }) =>
    entries.some(
      (entry) =>
        ((entry.type === 'prompt' && entry.from === 'human') ||
          (entry.type === 'command' && entry.kind === 'slash')) &&
        TAG.test(entry.text),
    ),
  );
