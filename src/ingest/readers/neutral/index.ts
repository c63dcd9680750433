// Sessions of any other agent, written in Sessionbook's own import format.
import { archiveId } from '../../../system/id.ts';
import { familiesOf, type Kin } from '../families.ts';
import { asString } from '../json.ts';
import { firstRecord } from '../lines.ts';
import type { Reader } from '../reader.ts';
import { readSession } from './session.ts';

export const neutral: Reader<Kin, null> = {
  agent: 'neutral',
  name: 'Sessionbook’s import format',
  // A faulty header still counts, so that reading it can name the field.
  identify(lines, file) {
    const { type, format, agent, id, parent } = firstRecord(lines);
    if (!asString(format)?.startsWith('sessionbook/') && !(type === 'session' && agent)) return undefined;
    const idOf = (own: string): string => archiveId(asString(agent) ?? '', own);
    return {
      id: idOf(asString(id) ?? file.path),
      parent: typeof parent === 'string' ? idOf(parent) : undefined,
    };
  },
  discover: (logs) =>
    familiesOf(logs).map((family) => ({
      agent: 'neutral',
      files: family.map(({ file }) => file),
      plan: null,
    })),
  read: ({ files }, context) => files.flatMap((file) => readSession(file, context)),
};
