/** A site on plain HTTP has no clipboard API, but may still answer a copy event. */
function copyByEvent(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  document.addEventListener('copy', fill);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return copied;
}

/** Whether it worked. Safari wants the call within the click, so the text may follow later. */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    return true;
  } catch {
    return Promise.resolve(text).then(copyByEvent, () => false);
  }
}

/** How long a button says that it has copied. */
export const CONFIRM_MS = 2000;
