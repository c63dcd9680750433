import { LONGEST_QUERY, type Mistake, MOST_CLAUSES } from '../../analysis/search/query.ts';
import { type Language, type Messages, translator } from './translate.ts';

export const SEARCH = {
  title: ['Search', '搜索'],
  label: ['Search the archive', '搜索归档'],
  placeholder: ['Words, a path or an "exact phrase"', '词语、路径或“完整短语”'],
  close: ['Close search', '关闭搜索'],
  asPage: ['Open as a page', '在页面中打开'],
  keys: ['↑ ↓ to move, Enter to open, Esc to close', '↑ ↓ 移动，Enter 打开，Esc 关闭'],
  filters: ['Filters', '筛选条件'],
  removeFilter: ['Remove the filter {filter}', '移除筛选条件 {filter}'],
  narrow: ['Narrow it down', '缩小范围'],
  searching: ['Searching…', '正在搜索…'],
  count: ['{count} result|{count} results', '{count} 条结果'],
  countSoFar: ['The best {count} results', '最相关的 {count} 条结果'],
  more: ['More results', '更多结果'],
  moreHits: ['More in this session', '此会话中的更多结果'],
  files: ['Files', '文件'],
  history: ['History', '修改历史'],
  turn: ['Turn {number}', '第 {number} 轮'],
  subagent: ['Subagent: {title}', '子代理：{title}'],
  failed: ['Failed', '失败'],
  none: ['No results for “{query}”', '没有找到“{query}”的结果'],
  noneHint: [
    'A session must have every word. Check the spelling, or try fewer.',
    '会话须包含每个词语。请检查拼写，或减少词语。',
  ],
  corrected: ['Search for {query}', '搜索 {query}'],
  without: ['Search without {filter}', '去掉 {filter} 再搜索'],
  unquoted: ['Search without the quotes', '去掉引号再搜索'],
  broken: ['Search could not be loaded.', '无法加载搜索。'],
  retry: ['Retry', '重试'],
  sessions: ['Go to the session list', '前往会话列表'],
  absent: [
    'This site was built without search. Build it again without --no-search to add it.',
    '此站点构建时未包含搜索。去掉 --no-search 重新构建即可启用。',
  ],
  needsScript: ['Search needs JavaScript.', '搜索需要 JavaScript。'],

  'mistake.date': [
    '{filter} needs a date such as 2026-03-14, 2026-03 or 7d.',
    '{filter} 需要日期，例如 2026-03-14、2026-03 或 7d。',
  ],
  'mistake.state': [
    '{filter} is not a filter. Use is:failed, or put it in quotes.',
    '没有 {filter} 这个筛选条件。请使用 is:failed，或加上引号。',
  ],
  'mistake.length': [
    'A query can have at most {words} words or phrases and {characters} characters. Search for a part of it.',
    '查询最多包含 {words} 个词或短语、{characters} 个字符。请只搜索其中一部分。',
  ],

  'filter.file': ['Read or changed a file', '读取或修改过某文件'],
  'filter.cmd': ['Ran a command', '运行过某命令'],
  'filter.is': ['Only failures', '仅失败'],
  'filter.project': ['In a project', '属于某项目'],
  'filter.by': ['By a person', '来自某人'],
  'filter.agent': ['With an agent', '使用某代理'],
  'filter.model': ['With a model', '使用某模型'],
  'filter.after': ['From a day on', '某日及之后'],
  'filter.before': ['Before a day', '某日之前'],

  'kind.title': ['Title', '标题'],
  'kind.prompt': ['Prompt', '提示'],
  'kind.note': ['Note', '笔记'],
  'kind.change': ['Changed', '修改'],
  'kind.journal': ['Journal', '日志'],
  'kind.answer': ['Answer', '回答'],
  'kind.reasoning': ['Reasoning', '推理'],
  'kind.task': ['Task', '任务'],
  'kind.plan': ['Plan', '计划'],
  'kind.question': ['Question', '提问'],
  'kind.summary': ['Summary', '摘要'],
  'kind.error': ['Error', '错误'],
  'kind.about': ['About', '信息'],
  'kind.command': ['Command', '命令'],
  'kind.read': ['File', '文件'],
  'kind.diff': ['Diff', '差异'],
  'kind.tool': ['Tool', '工具'],
  'kind.output': ['Output', '输出'],
} as const satisfies Messages;

export function describeMistake(mistake: Mistake, language: Language): string {
  const filter = mistake.kind === 'length' ? '' : mistake.clause.source;
  return translator(SEARCH, language)(`mistake.${mistake.kind}`, {
    filter,
    words: MOST_CLAUSES,
    characters: LONGEST_QUERY,
  });
}
