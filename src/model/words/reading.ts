// What the session page's script says. Apart from the page's own words, which it need not download.
import type { Messages } from './translate.ts';

export const readingMessages = {
  rows: ['Next, previous row', '下一行、上一行'],
  turns: ['Next, previous turn', '下一轮、上一轮'],
  toggle: ['Open or close this card', '展开或收起此卡片'],
  toggleAll: ['Open or close all cards', '展开或收起所有卡片'],
  failures: ['Next, previous failure', '下一个、上一个失败'],
  depth: ['Journal, Conversation, Full', '日志、对话、完整'],
  copyLink: ['Copy link', '复制链接'],
  copyMarkdown: ['Copy Markdown', '复制 Markdown'],
  linkCopied: ['Link copied', '已复制链接'],
  markdownCopied: ['Markdown copied', '已复制 Markdown'],
  copyFailed: ['The browser did not allow copying.', '浏览器不允许复制。'],
  loadFailed: [
    'Could not load that part. Check the connection and try again.',
    '无法加载该部分，请检查网络后重试。',
  ],
  noFailure: ['No further failure', '没有更多失败'],
  stale: [
    '{anchor} is not in this session. This is the nearest place.',
    '此会话中没有 {anchor}，这是最接近的位置。',
  ],
} as const satisfies Messages;
