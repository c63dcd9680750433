import type { Messages } from './translate.ts';

export const HELP = {
  title: ['Keyboard shortcuts', '键盘快捷键'],
  close: ['Close', '关闭'],
  closeDialog: ['Close a dialog', '关闭对话框'],
  space: ['Space', '空格'],
  useShortcuts: ['Use keyboard shortcuts', '启用键盘快捷键'],
} as const satisfies Messages;
