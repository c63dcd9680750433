import type { Messages } from './translate.ts';

export const FRAME = {
  skip: ['Skip to content', '跳到正文'],
  navigation: ['Archive', '档案'],
  sessions: ['Sessions', '会话'],
  files: ['Files', '文件'],
  insights: ['Insights', '洞察'],
  notes: ['Notes', '笔记'],
  search: ['Search', '搜索'],
  help: ['Keyboard shortcuts', '键盘快捷键'],
  theme: ['Theme', '主题'],
  system: ['System', '跟随系统'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  demo: ['Demo', '演示'],
  demoHint: ['These sessions and people are invented', '这些会话和人物均为虚构'],
} as const satisfies Messages;
