// Cards whose content is words: web results, todos, questions, plans and delegations.
import type { ComponentChildren, JSX } from 'preact';
import { isWebUrl } from '../markdown/text.ts';
import type { CardOf } from '../../model/card.ts';
import { oneLine } from '../../model/conversation.ts';
import { glyph, type GlyphName } from '../transcript/Glyph.tsx';
import { Prose, words } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import { type CardFace, codeTarget, outputOf, plainTarget, toned } from './card.tsx';

const webLink = (url: string, title: string = url): ComponentChildren =>
  isWebUrl(url) ? (
    <a href={url} rel="noreferrer nofollow">
      {words(title)}
    </a>
  ) : (
    words(title)
  );

export const webFace: CardFace<'web'> = (view, { query, url, statusCode, results }, call) => ({
  verb: view.t(url && !query ? 'fetch' : 'webSearch'),
  target: query ? plainTarget(query) : codeTarget(url?.replace(/^https?:\/\//, '')),
  result: results?.length
    ? view.t('results', { count: results.length })
    : statusCode && (statusCode >= 400 ? toned('bad', `HTTP ${statusCode}`) : `HTTP ${statusCode}`),
  body: (
    <>
      {url && <p>{webLink(url)}</p>}
      {results?.length ? (
        <ul class="web-results">
          {results.map((result) => (
            <li>
              {webLink(result.url, result.title || undefined)}{' '}
              <span class="muted">{words(result.url.split('/')[2] ?? '')}</span>
              {result.snippet && <p class="muted">{words(oneLine(result.snippet, 300))}</p>}
            </li>
          ))}
        </ul>
      ) : undefined}
      {outputOf(view, call)}
    </>
  ),
});

const checkItem = (icon: GlyphName, state: string | undefined, content: ComponentChildren): JSX.Element => (
  <li class={icon}>
    {glyph(icon)}
    <span>
      {state && <span class="visually-hidden">{state}: </span>}
      {content}
    </span>
  </li>
);

export const todoFace: CardFace<'todo'> = (view, { items }, call) => ({
  verb: view.t('todo'),
  target: plainTarget(items.find(({ status }) => status === 'active')?.text),
  result: view.t('todosDone', {
    done: items.filter(({ status }) => status === 'done').length,
    count: items.length,
  }),
  body: (
    <>
      <ul class="checklist">
        {items.map(({ status, text }) => checkItem(status, view.t(`todo.${status}`), words(text)))}
      </ul>
      {outputOf(view, call)}
    </>
  ),
});

function questionView(
  view: TranscriptView,
  { question, options, answers = [] }: CardOf<'question'>['questions'][number],
): JSX.Element {
  const typed = answers.filter((answer) => !options.some(({ label }) => label === answer));
  return (
    <>
      <Prose view={view} text={question} />
      <ul class="checklist options">
        {[...options, ...typed.map((label) => ({ label, description: undefined }))].map(
          ({ label, description }) => {
            const isChosen = answers.includes(label);
            const content = (
              <>
                <b>{words(label)}</b> {description && <span class="muted">{words(description)}</span>}
              </>
            );
            return checkItem(isChosen ? 'done' : 'pending', isChosen ? view.t('chosen') : undefined, content);
          },
        )}
      </ul>
    </>
  );
}

export const questionFace: CardFace<'question'> = (view, { questions }, call) => {
  const answers = questions.flatMap((question) => question.answers ?? []);
  return {
    verb: view.t('ask'),
    target: plainTarget(questions[0]?.question.replaceAll('`', '')),
    result:
      answers.length > 0
        ? words(oneLine(answers.join(', '), 32))
        : call.status === 'ok' && toned('open', view.t('end.unanswered')),
    body: (
      <>
        {questions.map((question) => questionView(view, question))}
        {outputOf(view, call)}
      </>
    ),
  };
};

export const planFace: CardFace<'plan'> = (view, { plan, approved }, call) => ({
  verb: view.t('plan'),
  target: plainTarget(plan.trimStart().split('\n', 1)[0]?.replace(/^#+ /, '')),
  result:
    approved !== undefined &&
    (approved ? toned('good', view.t('approval.allowed')) : toned('open', view.t('notApproved'))),
  body: (
    <>
      <Prose view={view} text={plan} />
      {outputOf(view, call)}
    </>
  ),
});

export const delegateFace: CardFace<'delegate'> = (view, card, call) => {
  const { t, hosts } = view;
  // A subagent shown under this call starts with its task.
  const showsSubagent = call.subagents?.some(
    (id) => hosts.get(id) === call && view.tree.children.some(({ session }) => session.id === id),
  );
  const part = (title: string, text: string | undefined): ComponentChildren =>
    text?.trim() && (
      <details class="aside" open={!showsSubagent}>
        <summary>{title}</summary>
        <Prose view={view} text={text} />
      </details>
    );
  return {
    verb: t(card.followUp ? 'followUp' : 'delegate'),
    target: plainTarget(card.description ?? card.prompt),
    result: card.background ? t('background') : plainTarget(card.role),
    body: (
      <>
        {part(t('instructions'), card.prompt)}
        {part(t('result'), call.output)}
      </>
    ),
  };
};
