// DeepSeek Harness (DSH), formats 0 to 4.
import type { Reader } from '../reader.ts';
import {
  AGENT,
  discover,
  home,
  identify,
  logFolders,
  relatives,
  type Identity,
  type Plan,
} from './layout.ts';
import { AGENT_NAME, readLog } from './log.ts';
import { linkSubagents } from './subagents.ts';

export const dsh: Reader<Identity, Plan> = {
  agent: AGENT,
  name: AGENT_NAME,
  homes: (env) => [home(env)],
  logFolders,
  identify,
  relatives,
  discover,
  read({ files, plan }, context) {
    const logs = files.map((file, index) => readLog(file, plan[index]!, context));
    const byParent = Map.groupBy(logs, ({ session }) => session.parent);
    for (const log of logs) linkSubagents(log, byParent.get(log.session.id) ?? []);
    return logs.map(({ session }) => session);
  },
};
