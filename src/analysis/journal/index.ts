// Free of Node and zod, so that the browser can build the journal of an export.
export { type CallFacts, callFactsOf, laterPassesOf } from './by-call.ts';
export { type TestRun, testRunOf } from './checks/run.ts';
export { keyLinesOf } from './failure.ts';
export { journalOf } from './journal.ts';
export { commitOf } from './shell/commits.ts';
export { wentWrong } from './verdict.ts';
