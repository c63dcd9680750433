import { NotebookText, Search } from 'lucide';
import type { JSX } from 'preact';
import { FRAME } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import type { Site } from './site-context.ts';
import { Icon } from './Icon.tsx';
import { HelpControl, ThemeControl } from './Controls.tsx';

const SECTIONS = { sessions: '', files: 'files/', insights: 'insights/', notes: 'notes/' };
export type Section = keyof typeof SECTIONS;

interface Props {
  site: Site;
  root: string;
  section?: Section;
}

export function Bar({ site, root, section }: Props): JSX.Element {
  const t = translator(FRAME, site.language);
  const sections = (Object.keys(SECTIONS) as Section[]).filter((name) => name !== 'notes' || site.hasNotes);
  return (
    <header class="bar">
      <a class="skip button" href="#content">
        {t('skip')}
      </a>
      <a class="brand" href={root}>
        {site.logo ? <img src={root + site.logo} alt="" /> : <Icon icon={NotebookText} />}
        <span>{site.title}</span>
      </a>
      {site.demo && (
        <span class="demo-label" title={t('demoHint')}>
          {t('demo')}
        </span>
      )}
      <nav aria-label={t('navigation')}>
        {sections.map((name) => (
          <a href={root + SECTIONS[name]} aria-current={name === section ? 'true' : undefined}>
            {t(name)}
          </a>
        ))}
      </nav>
      {site.hasSearch && (
        <a class="button bar-search" href={`${root}search/`} data-action="search" title={t('search')}>
          <Icon icon={Search} />
          <span>{t('search')}</span>
          <kbd class="needs-script" aria-hidden="true">
            /
          </kbd>
        </a>
      )}
      <ThemeControl language={site.language} />
      <HelpControl language={site.language} />
    </header>
  );
}
