/** `refused` concerns this question alone; a `fault` is the endpoint's, and would likely hit the next one too. */
export type Answer = { content: string; brokenOff?: boolean } | { refused: true } | { fault: string };

/** One call to a model. */
export type Ask = (instructions: string, material: string) => Promise<Answer>;
