export { Attention } from './Attention.tsx';
export { JournalItems, JournalView } from './JournalView.tsx';
export { OutcomeBadge } from './OutcomeBadge.tsx';
