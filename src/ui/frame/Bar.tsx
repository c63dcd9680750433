import { NotebookText, Search } from 'lucide';
import type { JSX } from 'preact';
import { FRAME } from '../../model/words/index.ts';
import { translator } from '../../model/words/translate.ts';
import { teamComponents } from '../components/registry.ts';
import type { Site } from './site-context.ts';
import { AccessMenu } from './AccessMenu.tsx';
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
  const links = sections.map((name) => ({
    label: t(name),
    href: root + SECTIONS[name],
    current: name === section,
  }));
  const children = (
    <>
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
        {links.map(({ label, href, current }) => (
          <a href={href} aria-current={current ? 'true' : undefined}>
            {label}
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
    </>
  );
  const { title, language } = site;
  const own = teamComponents()?.draw('header', { title, language, root, links, children });
  return (
    <header class="bar">
      <a class="skip button" href="#content">
        {t('skip')}
      </a>
      {own === undefined ? children : <div class="own-header" dangerouslySetInnerHTML={{ __html: own }} />}
      {site.isEncrypted && <AccessMenu language={site.language} />}
    </header>
  );
}
