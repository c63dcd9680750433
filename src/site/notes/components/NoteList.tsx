import type { JSX } from 'preact';
import type { NOTES } from '../../../model/words/index.ts';
import { oneLine } from '../../../model/conversation.ts';
import type { Note } from '../../../archive/notes/note.ts';
import type { NoteData } from '../../../archive/notes/schema.ts';
import type { PageView } from '../../../ui/frame/view.ts';

export type NotesView = PageView<keyof typeof NOTES.en>;

const OPENING_LENGTH = 200;

export function Byline({
  view,
  data: { date, author },
}: {
  view: NotesView;
  data: NoteData;
}): JSX.Element | null {
  if (!date && !author) return null;
  return (
    <p class="dotted">
      {date && <time datetime={date}>{view.date(date, 'full')}</time>}
      {author && <span>{author}</span>}
    </p>
  );
}

export function NoteList({ view, notes }: { view: NotesView; notes: Note[] }): JSX.Element {
  return (
    <main class="leaf narrow">
      <div class="leaf-head">
        <h1>{view.t('notes')}</h1>
        <p>{view.count('noteCount', notes.length)}</p>
      </div>
      <ul class="note-list">
        {notes.map(({ url, title, text, data }) => (
          <li>
            <h2>
              <a href={view.root + url} data-row>
                {title}
              </a>
            </h2>
            <p>{data.description ?? oneLine(text, OPENING_LENGTH)}</p>
            <Byline view={view} data={data} />
          </li>
        ))}
      </ul>
    </main>
  );
}
