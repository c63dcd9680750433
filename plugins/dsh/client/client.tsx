// The browser's half: seats Sessionbook's button, chip and journal in DSH's page.
import { Chip } from '../../../src/ui/plugin/Chip.tsx';
import { ExportButton } from '../../../src/ui/plugin/ExportButton.tsx';
import { JournalPane } from '../../../src/ui/plugin/JournalPane.tsx';
import { t } from '../../../src/ui/plugin/words.ts';
import manifest from '../package.json' with { type: 'json' };
import { panelApi } from './api.ts';
import type { PageContext, React, Seat, SlotComponent } from './dsh.ts';
import { island } from './island.ts';
import { openTab, showInChat } from './navigation.ts';

const ID = 'sessionbook';

function apply(ctx: PageContext, React: React): void {
  const api = panelApi(ctx);
  const seat = (place: Seat, component: SlotComponent): void =>
    ctx.slots.inject(place.name, () => ctx.slots.register(place, component));
  const label = (): string => t('journal');
  let openSidebar: (() => void) | undefined;
  const openJournal = (): void => (openSidebar ? openSidebar() : openTab(label()));

  const button = island(React, ({ sessionId }) => () => <ExportButton api={api} session={sessionId} />);
  const chip = island(React, ({ sessionId, useSession }) => {
    const isRunning = useSession?.(({ running }) => running) ?? true;
    return () => <Chip api={api} session={sessionId} isRunning={isRunning} openJournal={openJournal} />;
  });
  const journal = island(React, ({ sessionId, useSession }) => {
    // Read on a click. Selecting it would draw the journal again for each streamed word.
    const chat = React.useRef<Parameters<typeof showInChat>[1]>(undefined);
    useSession?.((state) => void (chat.current = state.chat));
    const show = (turn: number): boolean => showInChat(turn, chat.current, label());
    return () => <JournalPane api={api} session={sessionId} showInChat={show} />;
  });

  seat({ name: 'conversation.session.header.utilities', id: ID, order: 50 }, button);
  seat({ name: 'conversation.session.header.actions', id: ID, order: 50 }, chip);
  seat({ name: 'conversation.view', id: ID, order: 50, label }, journal);
  seat({ name: 'sidebar.right.pane.tab', key: ID }, journal);
  ctx.inject(['sidebarRightTabs', 'sidebarRight'], (scope) =>
    scope.effect(() => {
      const unregister = scope.sidebarRightTabs.register({ id: ID, kind: ID, title: label });
      openSidebar = () => scope.sidebarRight.openTab(ID);
      return () => {
        openSidebar = undefined;
        unregister();
      };
    }),
  );
}

window.__ModuleLoader__.load({
  id: manifest.name,
  factory: (require) => ({
    inject: ['slots', 'connection'],
    apply(ctx) {
      try {
        apply(ctx, require('react'));
      } catch (error) {
        // A plugin that throws here would keep DSH's page from opening.
        console.error('Sessionbook’s plugin is off.', error);
      }
    },
  }),
});
