import { Check, type IconNode } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../frame/Icon.tsx';
import { CONFIRM_MS, copyText } from '../frame/client/clipboard.ts';
import { t } from './words.ts';

interface Props {
  icon: IconNode;
  label: string;
  disabled?: boolean;
  text(): string | Promise<string>;
  onFailure(): void;
}

export function CopyButton({ icon, label, disabled, text, onFailure }: Props): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    if (!(await copyText(text()))) return onFailure();
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRM_MS);
  }
  return (
    <button class="button" disabled={disabled} aria-live="polite" onClick={copy}>
      <Icon icon={isCopied ? Check : icon} /> {isCopied ? t('copied') : label}
    </button>
  );
}
