// From code to the calls behind it.
import type { SessionTree } from '../../model/session.ts';
import { type Act, actsOf } from '../journal/acts.ts';
import { type Claim, claimFinder, settle, timeOf } from './claims.ts';
import { squeeze } from './code-text.ts';
import { ownLines } from './own-lines.ts';
import type { CodeFile, Subject } from './subject.ts';
import { vacatedBy, type Writing, writingsOf } from './writings.ts';

/** One reason to hold a call responsible. */
export interface Attribution {
  act: Act;
  basis: Claim['likeness'] | 'deleted' | 'command' | 'commit';
  file?: CodeFile;
  claim?: Claim;
}

export interface TracedSession {
  tree: SessionTree;
  findings: Attribution[];
  /** Those of the subject's commits, or of its lines' commits, whose hash the log shows. */
  commits: string[];
}

interface Suspect {
  tree: SessionTree;
  acts: Act[];
  writings: Writing[];
}

function lineFindings({ files, read }: Subject, suspects: Suspect[]): Attribution[] {
  const squeezed = new Map<string, string | undefined>();
  const squeezedFile = (path: string): string | undefined => {
    if (!squeezed.has(path)) {
      const text = read(path);
      squeezed.set(path, text && squeeze(text));
    }
    return squeezed.get(path);
  };
  const owners = suspects.map(({ acts, writings }) => ({ writings, own: ownLines(acts, writings) }));
  return files.flatMap((file) => {
    const claimsOf = claimFinder(file, squeezedFile);
    const claims = owners.flatMap(({ writings, own }) =>
      writings.flatMap((writing) => claimsOf(writing, own)),
    );
    return settle(claims).map((claim) => ({ act: claim.writing.act, basis: claim.likeness, file, claim }));
  });
}

const latest = (acts: Act[]): Act[] => acts.sort((a, b) => timeOf(a) - timeOf(b)).slice(-1);

function deletionFindings({ files }: Subject, suspects: Suspect[]): Attribution[] {
  const deeds = suspects.flatMap(({ tree, acts }) =>
    acts.flatMap((act) => vacatedBy(act, tree.session.cwd).map((path) => ({ path, act }))),
  );
  const byPath = Map.groupBy(deeds, ({ path }): string | undefined => path);
  return files.flatMap((file) =>
    latest(byPath.get(file.vacated)?.map(({ act }) => act) ?? []).map((act) => ({
      act,
      basis: 'deleted',
      file,
    })),
  );
}

/** A command such as `cp` shows no text, so it counts only in a session that is known to be behind the change. */
function commandFindings(files: CodeFile[], { acts, writings }: Suspect): Attribution[] {
  const spelledOut = new Set(writings.flatMap(({ act, form }) => (form === 'whole' ? act : [])));
  const commands = acts.filter((act) => act.edits[0]?.inferred && !spelledOut.has(act));
  return files.flatMap((file) =>
    latest(commands.filter(({ edits }) => edits.some(({ path }) => path === file.path))).map((act) => ({
      act,
      basis: 'command',
      file,
    })),
  );
}

const madeBy = ({ commits }: Act, hashes: string[]): string[] =>
  commits
    .flatMap(({ hash = [], replaces = [] }) => replaces.concat(hash))
    .flatMap((shown) => hashes.filter((hash) => hash.startsWith(shown)));

/** The families among `trees` that are behind the subject, in the order given. */
export function trace(subject: Subject, trees: SessionTree[]): TracedSession[] {
  const suspects = trees.map((tree) => {
    const acts = actsOf(tree);
    return { tree, acts, writings: acts.flatMap((act) => writingsOf(act, tree.session.cwd)) };
  });
  const found = [...lineFindings(subject, suspects), ...deletionFindings(subject, suspects)];
  const byAct = Map.groupBy(found, ({ act }) => act);
  const explained = new Set(found.map(({ file }) => file));
  const unexplained = subject.commits.length > 0 ? subject.files.filter((file) => !explained.has(file)) : [];

  return suspects.flatMap((suspect) => {
    const { tree, acts } = suspect;
    const findings = acts.flatMap((act) => byAct.get(act) ?? []);
    const hashes = [
      ...new Set([...subject.commits, ...findings.flatMap(({ claim }) => claim?.line.commit ?? [])]),
    ];
    const committers = acts.filter((act) => madeBy(act, hashes).length > 0);
    if (findings.length + committers.length === 0) return [];
    findings.push(...commandFindings(unexplained, suspect));
    if (findings.length === 0)
      findings.push(...committers.map((act): Attribution => ({ act, basis: 'commit' })));
    return [{ tree, findings, commits: [...new Set(committers.flatMap((act) => madeBy(act, hashes)))] }];
  });
}
