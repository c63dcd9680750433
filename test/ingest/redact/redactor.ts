import { createRedactor } from '../../../src/ingest/redact/index.ts';
import { redactSettingsSchema } from '../../../src/ingest/redact/settings.ts';

export const redactorWith = (settings: object = {}, allowed: string[] = [], home = '/home/builder') =>
  createRedactor(redactSettingsSchema.parse(settings), allowed, home);
