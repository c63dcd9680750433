// Runs on every page of an encrypted site: holds the key for the service worker, and works the bar's menu.
import { UNLOCK } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import { language } from '../../../ui/frame/client/page.ts';
import { remember, rememberedKey } from './device.ts';
import { send } from './messages.ts';
import {
  answerWorker,
  ATTEMPTS,
  holdKey,
  inviteLink,
  root,
  SIGN_OUT,
  signOut,
  tabKey,
  takeInvitedKey,
} from './tab-key.ts';

const t = translator(UNLOCK, language);

function sayDamaged(): void {
  if (document.querySelector('.file-damaged')) return;
  const notice = { className: 'file-damaged', role: 'alert', textContent: t('damaged') };
  document.body.prepend(Object.assign(document.createElement('p'), notice));
}

async function startMenu(menu: HTMLElement, key: string): Promise<void> {
  const invite = menu.querySelector<HTMLElement>('[data-action="invite"]')!;
  const keep = menu.querySelector('input')!;
  invite.addEventListener('click', async () => {
    await navigator.clipboard.writeText(inviteLink(key));
    invite.textContent = t('invited');
  });
  menu.addEventListener('toggle', async () => {
    invite.textContent = t('invite');
    keep.checked = (await rememberedKey(root)) === key;
  });
  keep.addEventListener('change', () => remember(root, keep.checked ? key : undefined));
  menu.querySelector('[data-action="sign-out"]')!.addEventListener('click', async () => {
    await signOut();
    location.reload();
  });
}

takeInvitedKey();
sessionStorage.removeItem(ATTEMPTS);

answerWorker(({ type }) => {
  if (type === 'damaged') sayDamaged();
  if (type === 'locked') location.reload();
});

// A page must not outlive a sign-out, in another tab or behind the Back button.
addEventListener('storage', ({ key }) => key === SIGN_OUT && location.reload());
addEventListener('pageshow', ({ persisted }) => persisted && !tabKey() && location.reload());

void send(navigator.serviceWorker.controller!, { type: 'key?' }).then(async (key) => {
  if (!key) return;
  holdKey(key);
  await startMenu(document.getElementById('access')!, key);
});
