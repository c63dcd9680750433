// MCP's tools and the review skill, for the agent in DSH. Here `session` is by default the one that calls.
import { join } from 'node:path';
import { z } from 'zod';
import type { Bundle } from '../../analysis/export/bundle.ts';
import type { Exportable } from '../../analysis/export/export.ts';
import type { Reporter } from '../../archive/threads/job.ts';
import { UserError } from '../../model/errors.ts';
import { readText } from '../../system/files.ts';
import { PACKAGE_DIR } from '../../system/program.ts';
import { Library, type ReachableArchive } from '../mcp/library.ts';
import type { Tool } from '../mcp/tool.ts';
import { answerWith, argumentsOf, FINDING_TOOLS, SESSION_TOOLS } from '../mcp/tools.ts';
import type { Offer } from './contract.ts';
import { saveInWorkspace } from './folder.ts';
import { type LiveSessions, NoSuchSession, sourceOf } from './live-sessions.ts';
import { checked, type PluginSettings } from './settings.ts';
import { joinedWorkspace } from './workspace.ts';

/** DSH has one list of names for the tools of all plugins. */
const PREFIX = 'sessionbook_';

const session = z
  .string()
  .min(1)
  .optional()
  .describe(
    'Default: this session. Or "latest" (the newest other one in this workspace), or the start of an id',
  );

const schemaOf = (tool: Tool<never>): z.ZodObject =>
  argumentsOf('session' in tool.input ? { ...tool, input: { ...tool.input, session } } : tool);

function readSkill(): Offer['skill'] {
  const [, head = '', content = ''] = readText(join(PACKAGE_DIR, 'skills/session-review/SKILL.md')).split(
    /^---\r?\n/m,
  );
  const field = (name: string): string => new RegExp(`^${name}: (.*)`, 'm').exec(head)?.[1] ?? '';
  return { name: field('name'), description: field('description'), content };
}

export async function offerOf(): Promise<Offer> {
  // An archive that cannot be opened is reported by the tool that needs it.
  const isJoined = await joinedWorkspace().then(Boolean, () => true);
  const tools = Object.entries({ ...SESSION_TOOLS, ...(isJoined && FINDING_TOOLS) }).map(([name, tool]) => {
    const { $schema: _, ...parameters } = z.toJSONSchema(schemaOf(tool), { io: 'input' });
    return { name: PREFIX + name, description: tool.description, parameters };
  });
  return { tools, skill: readSkill() };
}

const SILENT: Reporter = { info() {}, warn() {}, problem() {}, progress() {} };

/** With the joined archive, limited to the project in `folder`. Undefined if there is none. */
async function inArchive<Result>(
  folder: string | undefined,
  work: (archive: ReachableArchive) => Result | Promise<Result>,
): Promise<Result | undefined> {
  const workspace = await joinedWorkspace();
  if (!workspace || !folder) return undefined;
  const library = new Library(async () => workspace, SILENT, { folder });
  return library.read(new AbortController().signal, work).finally(() => library.close());
}

export async function runTool(
  sessions: LiveSessions,
  settings: PluginSettings,
  call: { session: string; name: string; given: unknown },
): Promise<string> {
  const name = call.name.slice(PREFIX.length);
  const tool = { ...FINDING_TOOLS, ...SESSION_TOOLS }[name as keyof typeof SESSION_TOOLS];
  const input = checked(schemaOf(tool), call.given, `Wrong arguments for ${call.name}:`);
  const folder = await sessions.folderOf(call.session);
  const save = (bundle: Bundle): string => saveInWorkspace(folder, settings, bundle);

  async function open(reference: string | undefined): Promise<Exportable> {
    try {
      return sourceOf(await sessions.namedByTool(call.session, reference));
    } catch (error) {
      if (!(error instanceof NoSuchSession) || !reference) throw error;
      return (await inArchive(folder, (archive) => archive.open(reference))) ?? Promise.reject(error);
    }
  }

  const text = await (name in SESSION_TOOLS
    ? tool.run(input, { open }, save)
    : inArchive(folder, (archive) => tool.run(input, archive, save)));
  if (text === undefined) throw new UserError('No archive is joined. The user can run `sessionbook join`.');
  return answerWith(tool, input, text);
}
