import { expect, it } from 'vitest';
import { diffLinesHtml } from '../../../src/ui/cards/word-changes.ts';

it.each([
  [
    ['-a = 1', '+b = 1'],
    ['<del>a</del> = 1', '<ins>b</ins> = 1'],
  ],
  [
    ['-save(db);', '-done();', '+lock(() => {', '+  save(tx);', '+});'],
    ['save(<del>db</del>);', 'done();', 'lock(() =&gt; {', '  save(<ins>tx</ins>);', '});'],
  ],
  [
    ['-one thing', '+another matter'],
    ['one thing', 'another matter'],
  ],
  [
    ['-limit = 1', ' kept', '+limit = 2'],
    ['limit = 1', 'kept', 'limit = 2'],
  ],
])('marks the changed words of %j', (lines, html) => expect(diffLinesHtml(lines)).toEqual(html));
