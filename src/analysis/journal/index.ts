// Free of Node and zod, so that the browser can build the journal of an export.
export { keyLinesOf } from './failure.ts';
export { journalOf } from './journal.ts';
export { inferredEditsOf } from './shell/edits.ts';
export { commitOf, pullRequestOf } from './shell/git.ts';
export { commandNameOf } from './shell/name.ts';
export { laterPassesOf } from './tests/history.ts';
export { type TestRun, testRunOf } from './tests/run.ts';
