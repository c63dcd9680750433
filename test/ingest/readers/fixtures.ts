// What the small invented logs of several agents have in common.
import { expect } from 'vitest';
import { readSource, writeFiles } from './robustness.ts';

export const PNG = Buffer.from('89504e470d0a1a0a00', 'hex').toString('base64');

/** The time of a log's record number `index`. */
export const timeOf = (index: number) => Date.UTC(2026, 2, 1, 9, 0, index);
export const dateOf = (index: number) => new Date(timeOf(index)).toISOString();

export const sessionsOf = (log: string, name = 'log.jsonl') =>
  readSource(writeFiles({ [name]: log })).sessions;

export const anImage = [{ media: expect.stringMatching(/\.png$/) }];
