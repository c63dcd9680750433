import { z } from 'zod';
import type { Bundle } from '../../analysis/export/bundle.ts';
import { SCOPES } from '../../analysis/export/choices.ts';
import type { Exportable } from '../../analysis/export/export.ts';
import type { ReachableArchive } from './library.ts';

export interface Tool<From, Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  input: Shape;
  /** Set for a tool that writes files. Its answer is not paged, because a second call would write them again. */
  writes?: true;
  /** `save` puts files where the server keeps them, and returns the path. */
  run(
    input: z.infer<z.ZodObject<Shape>>,
    from: From,
    save: (bundle: Bundle) => string,
  ): string | Promise<string>;
}

export const tool = <Shape extends z.ZodRawShape>(
  definition: Tool<ReachableArchive, Shape>,
): Tool<ReachableArchive> => definition as Tool<ReachableArchive>;

/** An archive's sessions, or those that are live in DSH. */
export interface SessionOpener {
  open(reference: string): Exportable | Promise<Exportable>;
}

export const sessionTool = <Shape extends z.ZodRawShape>(
  definition: Tool<SessionOpener, Shape>,
): Tool<SessionOpener> => definition as Tool<SessionOpener>;

export const session = z.string().describe('A session or subagent id, a unique prefix of one, or "latest"');
export const turns = z.string().optional().describe('Such as "1-3,7" or "5-". Default: all');
export const scope = z
  .enum(SCOPES)
  .optional()
  .describe('"surface" is only what is still in the model’s context. Default: all');
