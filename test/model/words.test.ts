import { expect, it } from 'vitest';
import { LANGUAGES, TRANSCRIPT } from '../../src/model/words/index.ts';
import { translator } from '../../src/model/words/translate.ts';

it('chooses the form by the plural rules of the language', () => {
  const steps = (language, count) => translator(TRANSCRIPT, language)('steps', { count });
  expect([0, 1, 2].map((count) => steps('en', count))).toEqual(['0 steps', '1 step', '2 steps']);
  expect(steps('zh', 1)).toBe('1 个步骤');
});

it.each(LANGUAGES)('%s asks for the same values as English', async (language) => {
  const valuesOf = async (name) =>
    Object.entries((await import(`../../src/model/words/languages/${name}.ts`))[name])
      .filter(([, area]) => typeof area === 'object')
      .flatMap(([area, words]) =>
        Object.entries(words).flatMap(([key, phrase]) =>
          ((phrase.other ?? phrase).match(/\{\w+\}/g) ?? []).map((value) => `${area}.${key} ${value}`),
        ),
      );
  expect(new Set(await valuesOf(language))).toEqual(new Set(await valuesOf('en')));
});
