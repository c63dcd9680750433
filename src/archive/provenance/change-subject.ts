// What a commit, a range or a branch changes in the end.
import { parsePatch } from 'diff';
import { changedFiles, type FileDiff } from '../../analysis/provenance/changed-files.ts';
import { shortHash } from '../../analysis/provenance/matches.ts';
import type { Subject } from '../../analysis/provenance/subject.ts';
import { UserError } from '../../model/errors.ts';
import type { Checkout } from './checkout.ts';

/** With so much context, a diff holds the whole of each file. */
const WHOLE_FILES = '--unified=100000000';

function diffsBetween(checkout: Checkout, base: string, tip: string): FileDiff[] {
  const patch = checkout.ask('diff-tree', '-r', '--patch', '--find-renames', WHOLE_FILES, base, tip);
  if (patch === undefined)
    throw new UserError(
      `Git could not compare ${shortHash(base)} with ${shortHash(tip)}. Run \`git fetch\`, and try again.`,
    );
  const pathOf = (name: string | undefined): string | undefined =>
    name === '/dev/null' ? undefined : name?.slice('a/'.length);
  return (patch ? parsePatch(patch) : []).map(({ oldFileName, newFileName, isCreate, isDelete, hunks }) => ({
    from: isCreate ? undefined : pathOf(oldFileName),
    to: isDelete ? undefined : pathOf(newFileName),
    lines: hunks.flatMap(({ lines }) => lines),
  }));
}

function subjectOf(
  checkout: Checkout,
  name: string,
  [base, tip]: [string, string],
  commits: string[],
): Subject {
  const seconds = Number(checkout.ask('rev-list', '--max-count=1', '--timestamp', tip)?.split(' ')[0]);
  let paths: Set<string> | undefined;
  return {
    name,
    files: changedFiles(diffsBetween(checkout, base, tip), seconds * 1000 || Infinity),
    commits,
    read(path): string | undefined {
      paths ??= new Set(checkout.ask('ls-tree', '-r', '-z', '--name-only', tip)?.split('\0'));
      return paths.has(path) ? checkout.ask('cat-file', 'blob', `${tip}:${path}`) : undefined;
    },
  };
}

/** A merge is compared with its first parent, and stands for the commits that it brought in. */
export function commitSubject(checkout: Checkout, hash: string): Subject {
  const parent = checkout.findCommit(`${hash}^`);
  if (parent)
    return subjectOf(checkout, shortHash(hash), [parent, hash], commitsBetween(checkout, parent, hash));
  if (/^tree \w+\nparent /.test(checkout.ask('cat-file', 'commit', hash) ?? ''))
    checkout.refuseShallow(`the parent of ${shortHash(hash)}`);
  const emptyTree = checkout.ask('hash-object', '-t', 'tree', '--stdin')?.trim() ?? '';
  return subjectOf(checkout, shortHash(hash), [emptyTree, hash], [hash]);
}

const commitsBetween = (checkout: Checkout, base: string, tip: string): string[] =>
  checkout.ask('rev-list', '--reverse', `${base}..${tip}`)?.match(/\w+/g) ?? [];

export const RANGE = /^(.*?)\.{2,3}(?![./\\])(.*)$/s;

/** With two dots or three, from where the two sides parted, as a pull request shows it. */
export function rangeSubject(checkout: Checkout, range: string): Subject {
  const [, from, to] = RANGE.exec(range) ?? [];
  const [start, tip] = [checkout.commit(from || 'HEAD'), checkout.commit(to || 'HEAD')];
  const base = checkout.ask('merge-base', start, tip)?.trim();
  if (base) return subjectOf(checkout, range, [base, tip], commitsBetween(checkout, start, tip));
  checkout.refuseShallow(`the commit where the two sides of ${range} parted`);
  throw new UserError(`The two sides of ${range} have no history in common. Name another range.`);
}

const MAIN_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop'];

/** `given` is a range, a branch, or the branch that the current one would go into. */
export function branchSubject(checkout: Checkout, given: string | undefined): Subject {
  if (given && RANGE.test(given)) return rangeSubject(checkout, given);
  const current = checkout.ask('branch', '--show-current')?.trim() || 'HEAD';
  const found = MAIN_BRANCHES.find((name) => checkout.findCommit(name));
  const main = found && checkout.ask('rev-parse', '--abbrev-ref', found)?.trim();
  if (given) checkout.commit(given);
  const namesMain = given !== undefined && [given, `origin/${given}`].includes(main ?? given);
  const ranges = [main && !namesMain && `${main}..${given ?? current}`, given && `${given}..${current}`];
  for (const range of ranges) {
    const subject = range ? rangeSubject(checkout, range) : undefined;
    if (subject?.commits.length) return subject;
  }
  checkout.refuseShallow('the branch to compare with');
  const cause =
    (given ?? main)
      ? `${current} has no commits that ${given ?? main} lacks`
      : 'There is no main branch to compare with';
  throw new UserError(`${cause}. Commit the work on a branch, or name a range such as HEAD~3..HEAD.`);
}
