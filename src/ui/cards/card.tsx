// What each kind of card supplies, and the pieces that several of them use.
import type { ComponentChildren, JSX } from 'preact';
import type { CardOf, ToolCard } from '../../model/card.ts';
import { oneLine } from '../../model/conversation.ts';
import { shownOutput } from '../../model/shown-output.ts';
import type { ToolCall } from '../../model/step.ts';
import { words } from '../transcript/text.tsx';
import type { TranscriptView } from '../transcript/view.ts';
import { Output } from './listings.tsx';

export interface Face {
  verb: ComponentChildren;
  target?: ComponentChildren;
  /** For the row's right end. */
  result?: ComponentChildren;
  body: ComponentChildren;
  /** Small print under the body. */
  notes?: ComponentChildren[];
}

export type CardFace<Kind extends ToolCard['kind']> = (
  view: TranscriptView,
  card: CardOf<Kind>,
  call: ToolCall,
) => Face;

const TARGET_LENGTH = 120;

export const plainTarget = (text: string | undefined): ComponentChildren =>
  text && words(oneLine(text, TARGET_LENGTH));

export const codeTarget = (text: string | undefined): JSX.Element => <code>{plainTarget(text)}</code>;

export function outputOf(view: TranscriptView, call: ToolCall): JSX.Element | undefined {
  const text = shownOutput(call);
  return text.trim() ? <Output view={view} text={text} /> : undefined;
}

export const toned = (tone: 'good' | 'bad' | 'open', text: string): JSX.Element => (
  <span class={tone}>{text}</span>
);
