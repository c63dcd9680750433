// The choices of an export: the common ones in sight, the rest one step away.
import type { ComponentChildren, JSX } from 'preact';
import {
  DEFAULT_WINDOW,
  DEFAULT_WINDOW_LINES,
  EXTRAS,
  FORMATS,
  HANDOFF_BUDGET,
  SUBAGENT_MODES,
} from '../../analysis/export/choices.ts';
import type { Contents } from '../../analysis/export/outlook.ts';
import { Choice, Tick } from './controls.tsx';
import { choicesOf, type Order } from '../../analysis/export/order.ts';
import { TurnPicker } from './TurnPicker.tsx';
import { t } from './words.ts';

interface Props {
  contents: Contents;
  order: Order;
  change(changes: Partial<Order>): void;
}

const WINDOW_LIMITS = [
  ['window', DEFAULT_WINDOW],
  ['windowLines', DEFAULT_WINDOW_LINES],
] as const;

function MoreOptions({ contents, order, change }: Props): JSX.Element {
  const { view, scope, attempts, subagents } = choicesOf(order);
  const isReview = order.content === 'review';
  return (
    <details>
      <summary>{t('more')}</summary>
      <Tick
        label={t('surface')}
        checked={scope === 'surface'}
        onTick={(on) => change({ scope: on ? 'surface' : 'all' })}
      />
      <Tick
        label={t('attempts')}
        checked={attempts}
        disabled={scope === 'surface' || view === 'conversation'}
        onTick={(on) => change({ attempts: on })}
      />
      {contents.hasSubagents && view !== 'conversation' && (
        <Choice
          legend={t('subagents')}
          values={SUBAGENT_MODES.filter((mode) => !isReview || mode !== 'files')}
          chosen={subagents}
          labelOf={(mode) => t(`subagents.${mode}`)}
          onChoose={(mode) => change({ subagents: mode })}
        />
      )}
      {isReview &&
        WINDOW_LIMITS.map(([limit, usual]) => (
          <label class="share-tick">
            {t(limit)}
            <input
              class="field"
              type="number"
              min={1}
              defaultValue={order[limit] ?? usual}
              onInput={({ currentTarget: { valueAsNumber } }) =>
                change({ [limit]: valueAsNumber >= 1 ? Math.floor(valueAsNumber) : undefined })
              }
            />
          </label>
        ))}
    </details>
  );
}

const BUDGETS = [1000, HANDOFF_BUDGET, 16_000].map(String);

function Budget({ order, change }: Props): JSX.Element {
  return (
    <Choice
      legend={t('budget')}
      values={BUDGETS}
      chosen={String(order.budget ?? HANDOFF_BUDGET)}
      labelOf={(budget) => budget}
      onChoose={(budget) => change({ budget: Number(budget) })}
    />
  );
}

function ExportOptions({ children, ...props }: Props & { children?: ComponentChildren }): JSX.Element {
  const { contents, order, change } = props;
  const { format, extras } = choicesOf(order);
  return (
    <>
      {order.content === 'reasoning' && (
        <fieldset>
          <legend>{t('include')}</legend>
          {EXTRAS.map((extra) => (
            <Tick
              label={t(extra)}
              checked={extras.includes(extra)}
              onTick={(on) =>
                change({ extras: on ? [...extras, extra] : extras.filter((each) => each !== extra) })
              }
            />
          ))}
        </fieldset>
      )}
      {order.content === 'review' ? (
        <label class="share-focus">
          {t('focus')}
          <input
            class="field"
            value={order.focus ?? ''}
            onInput={(event) => change({ focus: event.currentTarget.value })}
          />
        </label>
      ) : (
        <Choice
          legend={t('format')}
          values={FORMATS}
          chosen={format}
          labelOf={(value) => t(value)}
          onChoose={(chosen) => change({ format: chosen })}
        />
      )}
      <div>
        {contents.turns.length > 1 && (
          <TurnPicker turns={contents.turns} picked={order.turns} onPick={(turns) => change({ turns })} />
        )}
        <MoreOptions {...props} />
        {children}
      </div>
    </>
  );
}

export function Options(props: Props & { children?: ComponentChildren }): JSX.Element {
  const { order, change } = props;
  return (
    <div class="share-options">
      <div>
        <Choice
          legend={t('content')}
          values={['full', 'conversation', 'reasoning', 'review', 'handoff']}
          chosen={order.content}
          labelOf={(value) => t(value)}
          onChoose={(content) => change({ content })}
        />
        <p class="muted">{t(`about.${order.content}`)}</p>
      </div>
      {order.content === 'handoff' ? <Budget {...props} /> : <ExportOptions {...props} />}
    </div>
  );
}
