/** `refused` is about this one question; a `fault` would most likely befall the next one too. */
export type Answer = { content: string; brokenOff?: boolean } | { refused: true } | { fault: string };

/** One call to a model. */
export type Ask = (instructions: string, material: string) => Promise<Answer>;
