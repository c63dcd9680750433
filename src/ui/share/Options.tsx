// The choices of an export: the common ones in sight, the rest one step away.
import type { JSX } from 'preact';
import { DEFAULT_WINDOW, EXTRAS, FORMATS, SUBAGENT_MODES } from '../../analysis/export/choices.ts';
import type { SessionTree } from '../../model/session.ts';
import { Choice, Tick } from './controls.tsx';
import { choicesOf, type Order } from './order.ts';
import { TurnPicker } from './TurnPicker.tsx';
import { t } from './words.ts';

interface Props {
  tree: SessionTree;
  order: Order;
  change(changes: Partial<Order>): void;
}

function MoreOptions({ tree, order, change }: Props): JSX.Element {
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
      {tree.children.length > 0 && view !== 'conversation' && (
        <Choice
          legend={t('subagents')}
          values={SUBAGENT_MODES.filter((mode) => !isReview || mode !== 'files')}
          chosen={subagents}
          labelOf={(mode) => t(`subagents.${mode}`)}
          onChoose={(mode) => change({ subagents: mode })}
        />
      )}
      {isReview && (
        <label class="share-tick">
          {t('window')}
          <input
            class="field"
            type="number"
            min={1}
            defaultValue={order.window ?? DEFAULT_WINDOW}
            onInput={({ currentTarget: { valueAsNumber } }) =>
              change({ window: valueAsNumber >= 1 ? Math.floor(valueAsNumber) : undefined })
            }
          />
        </label>
      )}
    </details>
  );
}

export function Options(props: Props): JSX.Element {
  const { tree, order, change } = props;
  const { format, extras } = choicesOf(order);
  return (
    <div class="share-options">
      <div>
        <Choice
          legend={t('content')}
          values={['full', 'conversation', 'reasoning', 'review']}
          chosen={order.content}
          labelOf={(value) => t(value)}
          onChoose={(content) => change({ content })}
        />
        <p class="muted">{t(`about.${order.content}`)}</p>
      </div>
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
        {tree.session.turns.length > 1 && (
          <TurnPicker turns={tree.session.turns} picked={order.turns} onPick={(turns) => change({ turns })} />
        )}
        <MoreOptions {...props} />
      </div>
    </div>
  );
}
