// Every tool, for the MCP server and the DSH plugin.
import { z } from 'zod';
import { visible } from '../../analysis/export/formats/characters.ts';
import { page, pagingSchema } from './budget.ts';
import { pullRequest, why } from './code-tools.ts';
import { getFileHistory, listSessions, searchSessions } from './finding-tools.ts';
import { findCure, report } from './report-tools.ts';
import { exportToFile, handoff, prepareReview, readJournal, readTurns } from './session-tools.ts';
import type { Tool } from './tool.ts';

export const FINDING_TOOLS = {
  list_sessions: listSessions,
  search_sessions: searchSessions,
  file_history: getFileHistory,
  why,
  pr: pullRequest,
  find_cure: findCure,
  report,
};

/** These need no archive, only a way to open a session. */
export const SESSION_TOOLS = {
  read_journal: readJournal,
  read_turns: readTurns,
  handoff,
  export_session: exportToFile,
  prepare_review: prepareReview,
};

/** Strict, so that an argument such as `output` or `project` is refused and not silently ignored. */
export const argumentsOf = ({ input, writes }: Tool<never>): z.ZodObject =>
  z.strictObject({ ...input, ...(!writes && pagingSchema.shape) });

/** What a tool returned, within the budget that its arguments set. */
export const answerWith = ({ writes }: Tool<never>, given: unknown, text: string): string =>
  page(visible(text), pagingSchema.parse(given), writes && 'The rest is in the file.');
