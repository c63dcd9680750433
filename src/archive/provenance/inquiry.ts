// Joins a code checkout to the archive, for `why` and `pr`.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { matchesOf } from '../../analysis/provenance/matches.ts';
import type { Subject } from '../../analysis/provenance/subject.ts';
import { trace, type TracedSession } from '../../analysis/provenance/trace.ts';
import { coverageOf, type WhyAnswer } from '../../analysis/provenance/why.ts';
import { type PullRequestAnswer, pullRequestOf } from '../../analysis/provenance/pull-request.ts';
import { UserError } from '../../model/errors.ts';
import type { Journal } from '../../model/journal.ts';
import { realPath } from '../../system/paths.ts';
import type { Family } from '../catalog/catalog.ts';
import { loadFamily, loadJournal } from '../catalog/load.ts';
import type { Job } from '../threads/job.ts';
import { branchSubject, commitSubject, RANGE, rangeSubject } from './change-subject.ts';
import { Checkout } from './checkout.ts';
import { fileSubject, isFile } from './file-subject.ts';
import { suspectsOf } from './fingerprints.ts';

export interface Inquiry {
  job: Job;
  /** Where the question was asked. */
  folder: string;
  /** Those that may be shown. */
  families: Family[];
  /** The project of the checkout with that root. */
  projectAt(root: string): string;
}

const LINES = /^(.+?)(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?$/s;

/** A file that exists comes before a commit of the same name. */
function subjectNamed(target: string, folder: string): [Checkout, Subject] {
  const [, name = target, ...numbers] = isFile(resolve(folder, target)) ? [] : (LINES.exec(target) ?? []);
  const path = resolve(folder, name);
  if (isFile(path)) {
    const file = realPath(path);
    const checkout = new Checkout(dirname(file));
    const [first, last] = numbers.map((number) => (number ? Number(number) : undefined));
    return [checkout, fileSubject(checkout, file, first, last)];
  }
  const checkout = new Checkout(folder);
  if (existsSync(path) && !checkout.findCommit(target))
    throw new UserError(`${JSON.stringify(name)} is a folder. Name a file, a commit or a range.`);
  if (RANGE.test(target) && name === target) return [checkout, rangeSubject(checkout, target)];
  return [checkout, commitSubject(checkout, checkout.commit(name, 'file or commit'))];
}

const SHOWN_PROJECTS = 12;

function refuseProject(project: string, families: Family[]): never {
  const names = [...new Set(families.map(({ members }) => members[0].project))];
  const others = `If it has another name there, pass --project with one of: ${names.slice(-SHOWN_PROJECTS).join(', ')}.`;
  throw new UserError(
    `The archive has no sessions of the project ${JSON.stringify(project)}. ` +
      `Import them with \`sessionbook import --local --project NAME\`, or name another archive with --store. ${names.length > 0 ? others : ''}`.trim(),
  );
}

async function investigate(
  { job, families, projectAt }: Inquiry,
  { root }: Checkout,
  subject: Subject,
): Promise<{ project: string; sessions: (TracedSession & { journal: Journal })[] }> {
  const { workspace } = job;
  const wanted = projectAt(root);
  const projects = Map.groupBy(families, ({ members }) => members[0].project);
  const project = projects.has(wanted)
    ? wanted
    : projects.keys().find((name) => name.toLowerCase() === wanted.toLowerCase());
  if (!project) refuseProject(wanted, families);
  const suspects = await suspectsOf(job, project, projects.get(project) ?? [], subject);
  const traced = trace(
    subject,
    suspects.map((family) => loadFamily(workspace, family)),
  );
  return {
    project,
    sessions: traced.map((each) => ({ ...each, journal: loadJournal(workspace, each.tree) })),
  };
}

/** `target` is `FILE`, `FILE:LINE`, `FILE:LINE-LINE`, a commit or a range. */
export async function askWhy(inquiry: Inquiry, target: string): Promise<WhyAnswer> {
  const [checkout, subject] = subjectNamed(target, inquiry.folder);
  const { project, sessions } = await investigate(inquiry, checkout, subject);
  const { url } = inquiry.job.workspace.settings;
  return {
    schema: 'sessionbook.why/1',
    subject: subject.name,
    project,
    matches: sessions.flatMap((session) => matchesOf(session, session.journal, url)),
    files: coverageOf(subject, sessions),
  };
}

export async function askPullRequest(
  inquiry: Inquiry,
  range: string | undefined,
): Promise<PullRequestAnswer> {
  const checkout = new Checkout(inquiry.folder);
  const subject = branchSubject(checkout, range);
  const { sessions } = await investigate(inquiry, checkout, subject);
  return pullRequestOf(subject, sessions, inquiry.job.workspace.settings.url);
}
