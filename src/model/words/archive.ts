// Words that the archive-wide pages share.
import type { Messages } from './translate.ts';

export const ARCHIVE = {
  notRecorded: ['Not recorded', '未记录'],
  noDay: ['No date', '无日期'],
  sessionCount: ['{number} session|{number} sessions', '{number} 个会话'],
  fileCount: ['{number} file|{number} files', '{number} 个文件'],
  projectCount: ['{number} project|{number} projects', '{number} 个项目'],
  changeCount: ['{number} change|{number} changes', '{number} 次修改'],
  lines: ['{added} lines added, {removed} removed', '新增 {added} 行，删除 {removed} 行'],
  project: ['Project', '项目'],
  projects: ['Projects', '项目'],
  sessions: ['Sessions', '会话'],
  allSessions: ['All sessions', '全部会话'],
  model: ['Model', '模型'],
  loadFailed: ['This could not be loaded.', '加载失败。'],
  retry: ['Retry', '重试'],
  nextRow: ['Next, previous row', '下一行、上一行'],
  notFound: ['There is no page here', '此页面不存在'],
  notFoundHint: [
    'The address may be mistyped, or the session was removed from the archive.',
    '地址可能有误，或该会话已从档案中移除。',
  ],
} as const satisfies Messages;
