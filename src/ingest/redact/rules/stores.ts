// What a command puts into a store of secrets is a secret, whatever it is called.
import { type CuedRule, matchAt, secretSpan } from '../span.ts';
import { readValue } from './assignments.ts';
import { isChosenPassword, isGeneratedKey } from './values.ts';

const STORES = [
  'secret set',
  'secrets set',
  'secret put',
  'secret create',
  'secrets create',
  'create secret',
  'kv put',
  'config:set',
  'put-parameter',
  'add-generic-password',
];
const COMMAND = /(?:[^\n|;&]|(?<=\\)\n){0,2000}/y;
const BEFORE_VALUE = /(?: |--from-literal[= ]["']?)[A-Za-z_][\w.-]{0,80}=| (?:--value|--body|-b|-w|<<<)[ =]/g;

export const storeRule: CuedRule = {
  cues: STORES,
  kinds: ['secret'],
  find(text, at, spans) {
    const command = matchAt(COMMAND, text, at)![0];
    for (const { 0: lead, index } of command.matchAll(BEFORE_VALUE)) {
      const { start, text: value } = readValue(command, index + lead.length);
      if (isGeneratedKey(value) || isChosenPassword(value))
        spans.push({ ...secretSpan('secret', at + start, value), guessed: true });
    }
    return at + command.length;
  },
};
