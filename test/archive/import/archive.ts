// An archive that is driven in this process, for tests that import many times.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Archive, loadSession } from '../../../src/archive/catalog/archive.ts';
import { Records } from '../../../src/archive/catalog/records.ts';
import { applyRules } from '../../../src/archive/import/apply-rules.ts';
import { takeOut, takeOutTurns } from '../../../src/archive/import/remove.ts';
import { updateStore } from '../../../src/archive/import/update-store.ts';
import { Job } from '../../../src/archive/threads/job.ts';
import { settingsSchema } from '../../../src/archive/workspace/settings.ts';
import { openWorkspace } from '../../../src/archive/workspace/workspace.ts';
import type { Problem } from '../../../src/ingest/readers/reader.ts';
import { textsBelow } from '../../cli.ts';
import { scratch } from '../../folders.ts';
import { writeFiles } from '../../ingest/readers/robustness.ts';

export class TestArchive {
  readonly folder = scratch();
  readonly storeDir = join(this.folder, 'content');
  redact: object = {};
  exclude: object = {};
  /** Of the last update. */
  problems: Problem[] = [];
  archive!: Archive;

  async #job() {
    const workspace = await openWorkspace({ storeDir: this.storeDir });
    const problem = (each: Problem) => void this.problems.push(each);
    const settings = settingsSchema.parse({ redact: this.redact, exclude: this.exclude });
    return new Job({ ...workspace, settings }, { info() {}, warn() {}, progress() {}, problem });
  }

  /** What every build does, with these logs and no others. */
  async import(logs: Record<string, string | Uint8Array> = {}, person?: string) {
    const named = join(this.folder, 'logs');
    rmSync(named, { recursive: true, force: true });
    writeFiles(logs, named);
    this.problems = [];
    const imports = existsSync(named) ? [{ named: [named], homes: [], person }] : [];
    const job = await this.#job();
    const { archive, report } = await updateStore(job, imports).catch((error) => {
      if (!error.message.startsWith('No session logs')) throw error;
      return updateStore(job, []);
    });
    this.archive = archive;
    return report;
  }

  get ids() {
    return this.archive.families.flatMap(({ members }) => members.map(({ id }) => id));
  }

  session(id = 'latest') {
    return loadSession(this.archive, id).session;
  }

  async remove(id: string, numbers?: number[]) {
    const job = await this.#job();
    const records = await Records.open(job);
    const turns = numbers && this.session(id).turns.filter(({ number }) => numbers.includes(number));
    if (turns) takeOutTurns(job.workspace, records, id, turns);
    else takeOut(job.workspace, records, [id]);
    await this.import();
  }

  async applyRules() {
    const job = await this.#job();
    return applyRules(job.workspace, await Records.open(job));
  }

  files() {
    return existsSync(this.storeDir) ? textsBelow(this.storeDir) : {};
  }

  /** All that git would take. */
  text() {
    return Object.entries(this.files()).flat().join('\n');
  }
}

export async function imported(logs: Record<string, string | Uint8Array>, redact: object = {}) {
  const archive = new TestArchive();
  archive.redact = redact;
  await archive.import(logs);
  return archive;
}
