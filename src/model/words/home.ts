import { ARCHIVE } from './archive.ts';
import type { Messages } from './translate.ts';

export const HOME = {
  ...ARCHIVE,
  matching: ['{number} of {total}', '{number} 个，共 {total}'],
  openCount: ['{number} open', '{number} 项待处理'],
  more: ['More sessions', '更多会话'],
  byMonth: ['Every session on one page, by month.', '全部会话按月份列于一页。'],

  filters: ['Filters', '筛选'],
  person: ['Person', '人员'],
  outcome: ['Outcome', '结果'],
  agent: ['Agent', '智能体'],
  month: ['Date', '日期'],
  from: ['From', '从'],
  to: ['To', '至'],
  failed: ['Failed command', '失败的命令'],
  q: ['Title', '标题'],
  filterTitles: ['Filter by title', '按标题筛选'],
  hasOpen: ['Has open items', '有待处理事项'],
  moreChoices: ['{number} more', '另外 {number} 项'],
  remove: ['Remove the filter {filter}', '移除筛选条件：{filter}'],
  clear: ['Clear all', '全部清除'],
  showSessions: ['Show sessions', '查看会话'],
  aboutProject: ['Project page', '项目页面'],
  noMatch: ['No session matches these filters.', '没有符合这些筛选条件的会话。'],
  without: ['Drop “{filter}”', '去掉“{filter}”'],

  sort: ['Sort', '排序'],
  'sort.newest': ['Newest first', '最新在前'],
  'sort.oldest': ['Oldest first', '最早在前'],
  'sort.longest': ['Longest first', '用时最长'],
  'sort.changes': ['Most lines changed', '改动最多'],
  'sort.open': ['Most open items', '待处理最多'],

  edit: ['Edits', '编辑'],
  failure: ['Failures', '失败'],
  commit: ['Commits', '提交'],

  empty: ['No sessions yet', '还没有会话'],
  emptyAgents: [
    'Sessionbook reads the logs of DeepSeek Harness, Claude Code and Codex. To add those on this computer, run:',
    'Sessionbook 可以读取 DeepSeek Harness、Claude Code 和 Codex 的日志。要添加本机上的日志，请运行：',
  ],
  emptyFolder: [
    'Or name a folder, a log file or an export in place of --local. Secrets are masked before anything is stored.',
    '也可以把 --local 换成文件夹、日志文件或导出包。保存之前会先遮盖密钥。',
  ],
  demo: [
    'These sessions and people are invented. To see your own, run',
    '这些会话和人物均为虚构。要查看你自己的会话，请运行',
  ],
} as const satisfies Messages;
