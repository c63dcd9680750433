import { ARCHIVE } from './archive.ts';
import type { Messages } from './translate.ts';

export const FILES = {
  ...ARCHIVE,
  files: ['Files', '文件'],
  filter: ['Type part of a path', '输入路径的一部分'],
  allProjects: ['All projects', '全部项目'],
  history: ['History', '历史'],
  moreFiles: ['More files', '更多文件'],
  earlier: ['Earlier history', '更早的历史'],
  unchanged: ['no recorded change', '没有修改记录'],
  noFiles: ['No session has read or changed a file yet.', '还没有会话读取或修改过文件。'],
  noMatch: ['No path contains “{query}”.', '没有包含“{query}”的路径。'],
  inAllProjects: ['Look in all projects', '在全部项目中查找'],
  needsScript: [
    'File history needs JavaScript. Each session’s page lists its own changes without it.',
    '文件历史需要 JavaScript。没有它时，各会话页面仍会列出自己的改动。',
  ],

  'kind.change': ['Changes', '修改'],
  'kind.inferred': ['Inferred shell edits', '推断的命令行修改'],
  'kind.failed': ['Failed edits', '失败的编辑'],
  'kind.read': ['Reads', '读取'],
  show: ['Show', '显示'],
  nothingShown: ['Tick a kind above to see its history.', '勾选上面的类别以查看历史。'],

  add: ['Created', '新建'],
  update: ['Edited', '编辑'],
  delete: ['Deleted', '删除'],
  move: ['Moved away', '移走'],
  read: ['Read', '读取'],
  failed: ['Edit not applied', '编辑未生效'],
  inferred: ['inferred', '推断'],
  bySubagent: ['subagent', '子智能体'],
  turn: ['Turn {number}', '第 {number} 轮'],
  openCall: ['Open this call in its session', '在会话中打开此调用'],
  loading: ['Loading…', '加载中…'],

  nextTest: ['Next test:', '随后的测试：'],
  'test.passed': ['passed', '通过'],
  'test.failed': ['failed', '失败'],
  'test.unknown': ['result unknown', '结果未知'],
  untested: ['No test after it', '之后没有测试'],
} as const satisfies Messages;
