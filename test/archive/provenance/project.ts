// A real checkout, and a store of sessions that worked in it.
import { join } from 'node:path';
import { Repository } from '../../../scripts/bench/why/repository.ts';
import { openArchive } from '../../../src/archive/catalog/archive.ts';
import { askPullRequest, askWhy } from '../../../src/archive/provenance/inquiry.ts';
import { encodeSession } from '../../../src/archive/store/format.ts';
import { sessionFile } from '../../../src/archive/store/layout.ts';
import { writeSession } from '../../../src/archive/store/session-file.ts';
import { Job } from '../../../src/archive/threads/job.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import { session } from '../../builders.ts';
import { scratch } from '../../folders.ts';

const HOUR = 3_600_000;

export class TestProject extends Repository {
  readonly storeDir = join(this.root, '../content');
  url?: string;
  #sessions = 0;

  constructor() {
    super(join(scratch(), 'shop'));
  }

  /** Stores a session that takes the next hour, and returns its id. */
  record(turns, more = {}) {
    const id = `0000000${++this.#sessions}-0123456789`;
    const {
      project: _,
      running: __,
      ...stored
    } = session(turns, {
      id,
      sourceId: `log-${this.#sessions}`,
      startedAt: this.time + HOUR / 2,
      person: 'ana',
      ...more,
    });
    this.time += HOUR;
    writeSession(this.storeDir, sessionFile(stored.id, stored.person), encodeSession(stored));
    return stored.id;
  }

  async #inquiry(folder: string) {
    const workspace = await openWorkspace({ storeDir: this.storeDir });
    const problem = ({ message }) => {
      throw new Error(message);
    };
    const job = new Job(
      { ...workspace, settings: { ...workspace.settings, url: this.url } },
      { info() {}, warn() {}, progress() {}, problem },
    );
    return {
      job,
      folder: join(this.root, folder),
      families: (await openArchive(job)).families,
      projectAt: () => 'shop',
    };
  }

  why = async (target: string, folder = '.') => askWhy(await this.#inquiry(folder), target);
  pr = async (range?: string) => askPullRequest(await this.#inquiry('.'), range);

  /** Each match as `request: lines`. */
  async credits(target: string) {
    return (await this.why(target)).matches.map(
      ({ request, files }) => `${request}: ${files.map(({ path, lines }) => lines ?? path).join(' ')}`,
    );
  }
}
