import { HOME } from './home.ts';
import type { Messages } from './translate.ts';

export const INSIGHTS = {
  ...HOME,
  insights: ['Insights', '洞察'],
  span: ['{from} to {to}', '{from}至{to}'],
  table: ['Table', '表格'],
  tableOf: ['Table: {question}', '表格：{question}'],
  firstOf: ['The first {number} of {total}.', '共 {total} 项，显示前 {number} 项。'],

  activeTime: ['Active time', '活跃时长'],
  filesChanged: ['Files changed', '改动的文件'],
  linesChanged: ['Lines', '行数'],
  commits: ['Commits', '提交'],
  openItems: ['Open items', '待处理事项'],
  lastSession: ['Last session', '最近的会话'],
  recent: ['Recent sessions', '最近的会话'],
  projectFiles: ['File history', '文件历史'],

  when: ['When did the work happen?', '工作发生在什么时候？'],
  'when.day': ['Sessions started each day (UTC)', '每天开始的会话数（UTC）'],
  'when.week': ['Sessions started each week (UTC)', '每周开始的会话数（UTC）'],
  'when.month': ['Sessions started each month (UTC)', '每月开始的会话数（UTC）'],
  'when.year': ['Sessions started each year (UTC)', '每年开始的会话数（UTC）'],
  period: ['Period', '时段'],
  noTimes: [
    'Times are not recorded for {number} session.|Times are not recorded for {number} sessions.',
    '{number} 个会话未记录时间。',
  ],

  where: ['Where did the work go?', '工作花在了哪里？'],
  whereHow: ['Active time by project', '各项目的活跃时长'],

  churn: ['Which files keep changing?', '哪些文件反复修改？'],
  'churn.changes': ['Changes to each file', '各文件的修改次数'],
  'churn.sessions': ['Sessions that changed each file', '修改过各文件的会话数'],
  noChurn: ['No session changed a file.', '没有会话修改过文件。'],
  file: ['File', '文件'],
  changes: ['Changes', '修改次数'],

  failing: ['Which commands fail?', '哪些命令会失败？'],
  failingHow: ['Failed runs; the paler part did not fail', '失败的次数，浅色部分未失败'],
  noFailing: ['No command is recorded as failed.', '没有命令被记录为失败。'],
  failedOf: ['{failures} of {runs}', '{failures} / {runs}'],
  command: ['Command', '命令'],
  failures: ['Failed', '失败'],
  runs: ['Runs', '运行次数'],

  usage: ['What used the tokens?', '词元用在了哪里？'],
  usageHow: ['Tokens by model; the paler part was read from cache', '各模型的词元数，浅色部分读取自缓存'],
  noUsage: [
    'Tokens are not recorded for {number} session.|Tokens are not recorded for {number} sessions.',
    '{number} 个会话未记录词元。',
  ],
  input: ['Input', '输入'],
  output: ['Output', '输出'],
  cacheRead: ['Cache read', '缓存读取'],
  cacheWrite: ['Cache write', '缓存写入'],
} as const satisfies Messages;
