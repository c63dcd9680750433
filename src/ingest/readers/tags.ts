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
