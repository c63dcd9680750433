// The code that is asked about, as git shows it.
import type { Sign } from './writings.ts';

export interface CodeLine {
  /** From 1. */
  number: number;
  text: string;
  /** Squeezed, and never empty. */
  key: string;
  /** The other lines only help to tell where a piece of code lies. */
  asked: boolean;
  /** It was there by this time. Infinity while it is not committed. */
  committedAt: number;
  commit?: string;
}

export interface CodeFile {
  /** From the root of the repository. */
  path: string;
  formerPaths: string[];
  /** `-` for a change that adds nothing new: `lines` are then the old file's, and the removed ones are asked about. */
  side: Sign;
  lines: CodeLine[];
  /** The path that the change deleted it from, or moved it from. */
  vacated?: string;
}

export interface Subject {
  /** As it is shown: `src/cart.ts:3-9`, a short hash, or a range. */
  name: string;
  files: CodeFile[];
  /** Full hashes. Empty where a file is asked about. */
  commits: string[];
  /** Another file in the same state of the code. Undefined if there is none. */
  read(path: string): string | undefined;
}
