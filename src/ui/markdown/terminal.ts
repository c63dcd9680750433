// Terminal output as a terminal would have left it.
import Anser from 'anser';
import { textHtml } from './text.ts';

const STYLE = /\x1b\[[\d;]*m/g;

/** The lines of an output; one that was redrawn, such as a progress bar, in its last state. */
export function terminalLines(output: string): string[] {
  const lines = output.trimEnd().split('\n');
  if (!output.includes('\r') && !output.includes('\x1b[1G')) return lines;
  return lines.map((line) => line.split(/\r|\x1b\[[01]?G/).findLast((drawing) => textHtml(drawing)) ?? '');
}

/** The colour still set after these lines, so that an excerpt can start in it. */
export function styleAfter(lines: string[], end: number): string {
  for (let index = end - 1; index >= 0; index--) {
    const styles = lines[index]!.includes('\x1b') && lines[index]!.match(STYLE);
    if (styles) return styles.join('');
  }
  return '';
}

const HUES = ['red', 'yellow', 'green', 'cyan', 'blue', 'magenta'];

/** Any colour becomes the nearest of a few theme colours, which keep their contrast in both themes. */
function hueOf(colour: string | null): string | undefined {
  if (!colour) return undefined;
  const [red = 0, green = 0, blue = 0] = colour.split(',').map(Number);
  const brightest = Math.max(red, green, blue);
  if (brightest - Math.min(red, green, blue) < 40)
    return brightest > 40 && brightest < 180 ? 'dim' : undefined;
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return HUES[(Math.round((angle * 3) / Math.PI) + 6) % 6];
}

const DECORATIONS = new Set(['bold', 'dim', 'italic', 'underline']);

export function terminalHtml(text: string): string {
  if (!text.includes('\x1b[')) return textHtml(text);
  return Anser.ansiToJson(text, { remove_empty: true })
    .map(({ content, fg, bg, decorations }) => {
      const hue = hueOf(bg) ?? hueOf(fg);
      const styles = [...(hue ? [hue] : []), ...decorations.filter((name) => DECORATIONS.has(name))];
      const html = textHtml(content);
      return styles.length > 0 ? `<span class="ansi-${styles.join(' ansi-')}">${html}</span>` : html;
    })
    .join('');
}
