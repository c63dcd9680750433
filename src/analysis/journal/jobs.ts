// A command and the calls that checked on it afterwards are one job.
import type { Evidence } from '../../model/journal.ts';
import type { ToolCall } from '../../model/step.ts';
import { type ShellCall, ranCommand } from './shell/ending.ts';
import type { Deed } from './work.ts';

export interface ShellJob {
  /** The job as if it had been one call. */
  whole: ShellCall;
  /** The call that started it, then those that checked on it. */
  calls: ToolCall[];
  /** Where its end shows. */
  evidence: Evidence;
}

type JobCall = Deed & { call: ShellCall };

const isPart = (deed: Deed): deed is JobCall => ranCommand(deed.call);

/** By the call that started each. Commands that never ran have no job. */
export function jobsOf(deeds: Deed[]): Map<ToolCall, ShellJob> {
  const jobs: [JobCall, ...JobCall[]][] = [];
  const byName = new Map<string, JobCall[]>();
  for (const part of deeds.filter(isPart)) {
    const { job, followUp } = part.call.card;
    const name = job === undefined ? undefined : `${part.session.id} ${job}`;
    const started = followUp && name ? byName.get(name) : undefined;
    // A poll that the tool refused says nothing of the job.
    if (followUp && part.call.status === 'failed' && part.call.card.exitCode === undefined) continue;
    if (started) started.push(part);
    else {
      const parts: [JobCall] = [part];
      jobs.push(parts);
      if (name) byName.set(name, parts);
    }
  }
  return new Map(jobs.map((parts) => [parts[0].call, joined(parts)]));
}

function joined(parts: [JobCall, ...JobCall[]]): ShellJob {
  const [first, ...polls] = parts;
  const calls = parts.map(({ call }) => call);
  const last = polls.find(({ call }) => call.card.exitCode !== undefined) ?? polls.at(-1);
  if (!last) return { whole: first.call, calls, evidence: first.evidence };
  // Some agents repeat the earlier output in each poll.
  const outputs = calls.slice(0, parts.indexOf(last) + 1).map(({ output }) => output);
  const output = outputs.filter((text, index) => !outputs[index + 1]?.startsWith(text)).join('\n');
  const { command, cwd } = first.call.card;
  const whole = { ...last.call, output, card: { ...last.call.card, command, cwd } };
  return { whole, calls, evidence: last.evidence };
}
