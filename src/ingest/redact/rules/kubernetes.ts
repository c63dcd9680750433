// All values of a Kubernetes Secret, whatever their names, in YAML or JSON.
import { type CuedRule, matchAt, secretSpan } from '../span.ts';
import { readValue } from './assignments.ts';
import { isPlaceholder, looksRandom } from './values.ts';

const KIND = /(?<=kind\\{0,7}"?: ?\\{0,7}"?)Secret\b/y;
const NEXT_OBJECT = /apiVersion|(?<=\W|\\n)kind\\{0,7}"?:|\n---|$/g;
const DATA = /(?<=\W|\\n)(?:data|stringData)\\{0,7}"?: ?\{?/g;
/** On a line of its own, an entry is indented. */
const ENTRY =
  /,?(?:(?:\r?\n|\\{1,8}n)(?:[^\s:]{1,200}?:\d{1,7}:| {0,9}\d{1,7}[\t→])?[+-]? {2,40}(?:\\{0,7}")?| ?\\{0,7}")(?!(?:kind|metadata|type|apiVersion|immutable)\b)[\w.-]{1,253}\\{0,7}"?: ?/y;
const CLOSING_QUOTE = /\\{0,7}["']|/y;
const LOOK_BACK = 64_000;

export const kubernetesRule: CuedRule = {
  cues: ['secret'],
  kinds: ['secret'],
  find(text, at, spans) {
    if (!matchAt(KIND, text, at)) return undefined;
    // kubectl sorts the fields, which puts `data` before `kind`.
    const before = text.slice(Math.max(0, at - LOOK_BACK), text.lastIndexOf('kind', at));
    const afterOtherKind = Math.max(0, before.lastIndexOf('kind'));
    const version = before.slice(afterOtherKind).lastIndexOf('apiVersion');
    const start = version < 0 ? at : Math.max(0, at - LOOK_BACK) + afterOtherKind + version;
    const object = text.slice(start, matchAt(NEXT_OBJECT, text, at)!.index);

    for (let end = 0; matchAt(DATA, object, end);) {
      for (end = DATA.lastIndex; matchAt(ENTRY, object, end);) {
        const value = readValue(object, ENTRY.lastIndex);
        end = value.start + value.text.length;
        if (value.quoted) end += matchAt(CLOSING_QUOTE, object, end)![0].length;
        if (isPlaceholder(value.text) || (!value.quoted && /[([]/.test(value.text))) continue;
        // Hosts and user names stand here too, and are no secrets elsewhere.
        spans.push({
          ...secretSpan('secret', start + value.start, value.text),
          spreads: looksRandom(value.text),
        });
      }
    }
    return undefined;
  },
};
