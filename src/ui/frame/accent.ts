// The accent setting as a stylesheet. Links are drawn in it, so it is moved until it is legible in each theme.
type Colour = number[];

const parse = (hex: string): Colour => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const format = (colour: Colour): string =>
  `#${colour.map((part) => part.toString(16).padStart(2, '0')).join('')}`;

const mix = (from: Colour, to: Colour, share: number): Colour =>
  from.map((part, index) => Math.round(part + (to[index]! - part) * share));

/** As WCAG defines it. */
function luminance(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = colour.map((part) =>
    part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(first: Colour, second: Colour): number {
  const ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Against `--sb-ground` of tokens.css, with a margin for the tints, which are a little stronger. */
const CONTRAST = 5.2;

function legible(accent: string, ground: string, towards: string): string {
  for (let percent = 0; percent < 100; percent++) {
    const colour = mix(parse(accent), parse(towards), percent / 100);
    if (contrast(colour, parse(ground)) >= CONTRAST) return format(colour);
  }
  return towards;
}

export function accentCss(accent: string): string {
  const [light, dark] = [legible(accent, '#f1efea', '#000000'), legible(accent, '#1e2127', '#ffffff')];
  return `@layer tokens{:root{--sb-accent:light-dark(${light},${dark})}}\n`;
}

export const accentPath = (accent: string): string => `theme/accent-${accent.slice(1).toLowerCase()}.css`;
