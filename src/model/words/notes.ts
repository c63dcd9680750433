import { ARCHIVE } from './archive.ts';
import type { Messages } from './translate.ts';

export const NOTES = {
  ...ARCHIVE,
  notes: ['Notes', '笔记'],
  noteCount: ['{number} note|{number} notes', '{number} 篇笔记'],
  turn: ['Turn {number}', '第 {number} 轮'],
  done: ['Done', '已完成'],
  image: ['Image', '图片'],
} as const satisfies Messages;
