// The store as pages and collections read it, with one family in memory at a time.
import type { Digest } from '../../analysis/digest/digest.ts';
import { type Overview, overviewOf } from '../../analysis/digest/overview.ts';
import type { Summary } from '../../analysis/digest/summary.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Family } from './catalog.ts';
import { type AnalysedSession, analyseFamily } from './members.ts';

export class StoreReader {
  /** Families oldest first, parents before their children. */
  readonly ids: string[];
  readonly #workspace: Workspace;
  readonly #families: Map<string, Family>;
  readonly #digests: Map<string, Digest>;
  #loaded = new Map<string, AnalysedSession>();
  #overview: Overview | undefined;

  /** With the cached `digests`, summaries and the overview open no file. */
  constructor(workspace: Workspace, families: Family[], digests: Digest[] = []) {
    this.#workspace = workspace;
    this.#families = new Map(families.flatMap((family) => family.members.map(({ id }) => [id, family])));
    this.#digests = new Map(digests.map((digest) => [digest.summary.id, digest]));
    this.ids = [...this.#families.keys()];
  }

  session(id: string): AnalysedSession {
    if (!this.#loaded.has(id)) {
      const members = analyseFamily(this.#workspace, this.#families.get(id)!);
      this.#loaded = new Map(members.map((member) => [member.tree.session.id, member]));
    }
    return this.#loaded.get(id)!;
  }

  #digest(id: string): Digest {
    return this.#digests.get(id) ?? this.session(id).digest;
  }

  summary(id: string): Summary {
    return this.#digest(id).summary;
  }

  get digests(): Digest[] {
    return this.ids.map((id) => this.#digest(id));
  }

  get overview(): Overview {
    return (this.#overview ??= overviewOf(this.digests));
  }
}
