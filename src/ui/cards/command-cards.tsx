// Cards for things that run: commands, scripts and tools that we do not know.
import type { ComponentChildren } from 'preact';
import { languageNamed } from '../highlight/languages.ts';
import { commitOf, type TestRun, testRunOf, wentWrong } from '../../analysis/journal/index.ts';
import { clip } from '../markdown/text.ts';
import type { CardOf } from '../../model/card.ts';
import { projectPath } from '../../model/changes.ts';
import type { ToolCall } from '../../model/step.ts';
import { words } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import { type CardFace, codeTarget, outputOf, plainTarget, toned } from './card.tsx';
import { Source } from './listings.tsx';

function shellResult(
  { t }: TranscriptView,
  card: CardOf<'shell'>,
  call: ToolCall,
  run: TestRun | undefined,
): ComponentChildren {
  if (run?.result === 'failed')
    return toned('bad', run.failed ? t('failures', { count: run.failed }) : t('status.failed'));
  if (card.timedOut) return toned('bad', t('timedOut'));
  if (card.followUp !== 'stop' && card.signal) return toned('bad', card.signal);
  const exit = card.followUp !== 'stop' && card.exitCode ? t('exit', { code: card.exitCode }) : undefined;
  if (wentWrong(call)) return toned('bad', exit ?? t('status.failed'));
  if (exit) return exit;
  if (run?.result === 'passed')
    return toned('good', run.passed ? t('passes', { count: run.passed }) : t('testsPassed'));
  const commit = commitOf(call);
  if (commit) return toned('good', t('committed', { hash: commit.hash?.slice(0, 7) ?? '' }));
  return card.running && t('background');
}

/** Left out of the row, where it would push the command out of sight. The open card shows it. */
const LEADING_CD = /^cd [^\s;&|]+ && /;

export const shellFace: CardFace<'shell'> = (view, card, call) => {
  const { t } = view;
  const run = testRunOf(call);
  const folder = card.cwd && projectPath(`${card.cwd}/`, view.tree.session.cwd);
  const output = outputOf(view, call);
  return {
    verb: t(card.followUp ?? 'run'),
    target: codeTarget(card.command.replace(LEADING_CD, '') || card.job),
    result: shellResult(view, card, call, run),
    body: (
      <>
        {card.command && <Source view={view} kind="command" text={card.command} language="shellscript" />}
        {card.stdin && <Source view={view} text={card.stdin} />}
        {output}
      </>
    ),
    notes: [
      plainTarget(card.description),
      folder && folder !== '.' && words(t('inFolder', { folder })),
      !output && call.status === 'ok' && t('noOutput'),
      card.exitCode !== undefined && t('exit', { code: card.exitCode }),
    ],
  };
};

export const scriptFace: CardFace<'script'> = (view, card, call) => ({
  verb: view.t('script'),
  target: card.description ? plainTarget(card.description) : codeTarget(card.code),
  result: call.nested?.length ? view.t('calls', { count: call.nested.length }) : undefined,
  body: (
    <>
      <Source view={view} text={card.code} language={languageNamed(card.language)} />
      {outputOf(view, call)}
    </>
  ),
});

const MOST_ARGUMENTS = 12;

function argumentList(input: unknown): ComponentChildren {
  if (typeof input === 'string')
    return (
      input && (
        <p class="verbatim">
          <code>{words(clip(input, 400))}</code>
        </p>
      )
    );
  const entries = Object.entries(input ?? {}).slice(0, MOST_ARGUMENTS);
  return (
    entries.length > 0 && (
      <dl class="arguments">
        {entries.map(([name, value]) => (
          <>
            <dt>{words(clip(name, 60))}</dt>
            <dd>{words(clip(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''), 400))}</dd>
          </>
        ))}
      </dl>
    )
  );
}

export const genericFace: CardFace<'generic'> = (view, card, call) => ({
  verb: plainTarget(call.tool),
  target: plainTarget(card.target),
  body: (
    <>
      {argumentList(call.input)}
      {outputOf(view, call)}
    </>
  ),
});
