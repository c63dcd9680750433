import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withHooks, withoutHooks } from '../../../src/archive/hooks/settings-edit.ts';

const groupOf = (command: string) => ({ hooks: [{ type: 'command', command }] });
const own = groupOf("'/data/sessionbook/hook/hook' codex");
const EVENTS = { Stop: own, SessionEnd: own };

const theirs = fc.array(fc.string().map(groupOf), { minLength: 1 });
const settings = fc.record(
  {
    env: fc.dictionary(fc.string(), fc.string()),
    hooks: fc.dictionary(fc.constantFrom('Stop', 'Other'), theirs, { minKeys: 1 }),
  },
  { requiredKeys: [] },
);

test('hooks are added last and once, and taking them out gives back every byte', async () => {
  const layout = [
    fc.constantFrom('', '  ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\ufeff'),
  ] as const;
  await fc.assert(
    fc.property(settings, ...layout, (data, indent, newline, mark) => {
      const before = `${mark}${JSON.stringify(data, null, indent)}\n`.replaceAll('\n', newline);
      const after = withHooks(before, EVENTS);
      const hooks = { ...data.hooks, Stop: [...(data.hooks?.Stop ?? []), own], SessionEnd: [own] };
      expect(JSON.parse(after.slice(mark.length))).toEqual({ ...data, hooks });
      expect(withHooks(after, EVENTS)).toBe(after);
      expect(withoutHooks(after)).toBe(before);
    }),
    { seed: 1 },
  );
});

test('the hook of an installation that moved is replaced, and a command added beside it stays', () => {
  const beside = { command: 'say done' };
  const before = { hooks: { Stop: [{ hooks: [{ command: '/old/sessionbook/hook/hook codex' }, beside] }] } };
  expect(JSON.parse(withHooks(JSON.stringify(before), EVENTS)).hooks.Stop).toEqual([
    { hooks: [beside] },
    own,
  ]);
});

test.for(['[]', '{"hooks":[]}', '{"hooks":{"Stop":1}}', '{"a":'])('%s is refused', (text) => {
  expect(() => withHooks(text, EVENTS)).toThrow(/is not a/);
});
