import type { JSX } from 'preact';

interface ChoiceProps<Value extends string> {
  legend: string;
  values: readonly Value[];
  chosen: Value;
  labelOf(value: Value): string;
  onChoose(value: Value): void;
}

/** Radio buttons, drawn as one row of segments. */
export function Choice<Value extends string>({
  legend,
  values,
  chosen,
  labelOf,
  onChoose,
}: ChoiceProps<Value>): JSX.Element {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="share-segments">
        {values.map((value) => (
          <label key={value}>
            <input type="radio" name={legend} checked={value === chosen} onChange={() => onChoose(value)} />
            {labelOf(value)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface TickProps {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onTick(checked: boolean): void;
}

export function Tick({ label, checked, disabled, onTick }: TickProps): JSX.Element {
  return (
    <label class="share-tick">
      <input
        type="checkbox"
        checked={checked}
        disabled={disabled}
        onChange={(event) => onTick(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
