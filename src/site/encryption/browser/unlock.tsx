// The script of every door. A reader who has the key passes through without seeing anything.
import '../../entries/first-paint.ts';
import { render } from 'preact';
import { LANGUAGES, LOCALES, UNLOCK } from '../../../model/words/index.ts';
import { translator } from '../../../model/words/translate.ts';
import { PUBLIC_FILES } from '../layout.ts';
import { Door } from './Door.tsx';
import { enterWithoutAsking, reasonOf, type Word } from './enter.ts';
import { answerWorker, root, takeInvitedKey } from './tab-key.ts';

const isDamaged = document.currentScript!.hasAttribute('data-damaged');

/** The reader's own: the site's would say something about the team. */
const language = LANGUAGES.find((each) => navigator.language.startsWith(each)) ?? 'en';

const styles = Object.assign(document.createElement('link'), {
  rel: 'stylesheet',
  href: root + PUBLIC_FILES.styles,
});
const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
document.head.append(styles);

async function show(reason?: Word): Promise<void> {
  await styled;
  document.documentElement.lang = LOCALES[language];
  const t = translator(UNLOCK, language);
  render(<Door key={reason} t={t} reason={reason} />, document.body);
  document.getElementById('passphrase')?.focus();
}

async function start(): Promise<void> {
  const invited = takeInvitedKey();
  if (!isSecureContext || location.protocol === 'file:') return show('insecure');
  if (!navigator.serviceWorker) return show('unsupported');
  answerWorker();
  if (isDamaged) return show('damaged');
  try {
    if (!(await enterWithoutAsking(invited))) await show();
  } catch (error) {
    await show(reasonOf(error));
  }
}

// An invite link that is pasted over a door only changes the fragment.
addEventListener('hashchange', start);
void start();
