import type { Command } from 'commander';

/** Starts a command whose help ends with an example of its arguments. */
export type Define = (name: string, description: string, example: string) => Command;
