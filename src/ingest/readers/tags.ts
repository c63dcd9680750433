// The XML-like wrappers that agents put around text. What is inside is not escaped, so no parser applies.

/** The text of the first `<tag>`, up to its first closing tag. */
export function tagText(text: string, tag: string): string | undefined {
  return between(text, tag, (start) => text.indexOf(`</${tag}>`, start));
}

/** The text of a `<tag>` that occurs once, but may quote its own closing tag. */
export function outerTagText(text: string, tag: string): string | undefined {
  return between(text, tag, () => text.lastIndexOf(`</${tag}>`));
}

function between(text: string, tag: string, findEnd: (start: number) => number): string | undefined {
  const opening = text.indexOf(`<${tag}>`);
  if (opening < 0) return undefined;
  const start = opening + tag.length + 2;
  const end = findEnd(start);
  return text.slice(start, end < start ? undefined : end);
}

/** The value of `name="…"` in the tag that the text starts with. */
export function attributeOf(element: string, name: string): string | undefined {
  const tag = element.slice(0, element.indexOf('>'));
  return tag.split(` ${name}="`, 2)[1]?.split('"', 1)[0] || undefined;
}

export interface Element {
  /** With its tags. */
  source: string;
  body: string;
}

/** The elements that `opening` finds, and the text around them. `opening` is global, and captures the name. */
export function splitElements(text: string, opening: RegExp): { elements: Element[]; rest: string } {
  const elements: Element[] = [];
  let [rest, done] = ['', 0];
  for (const { 0: tag, 1: name, index } of text.matchAll(opening)) {
    if (index < done) continue;
    const closing = `</${name}>`;
    const found = text.indexOf(closing, index);
    const end = found < 0 ? text.length : found;
    rest += text.slice(done, index);
    done = end + closing.length;
    elements.push({ source: text.slice(index, done), body: text.slice(index + tag.length, end) });
  }
  return { elements, rest: (rest + text.slice(done)).trim() };
}
