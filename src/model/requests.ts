// What kind of thing a prompt asks for, in English or Chinese.

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');

const LEAD_IN =
  /^(?:(?:ok(?:ay)?|alright|fine|good|great|nice|cool|perfect|thanks|thank you|sorry|now|then|so|please|pls|let'?s|to be fair|works|(?:can|could|would) you|go ahead and)\b[\s,.!]*|(?:好的?|很好|不错|谢谢|那么?|现在|然后|请你?|麻烦你?|帮我|你)[\s，。！,]*){1,5}/i;

/** A request without its courtesies; empty when it has nothing else, as in "ok, thanks". */
const core = (request: string): string =>
  request
    .replaceAll('’', "'")
    .replace(LEAD_IN, '')
    .replace(/^[\s\p{P}]+$/u, '');

const CONTINUE = anyOf(
  String.raw`^(continue|go on|go ahead|carry on|keep going|proceed|resume|(try|ask( me)?) (again|once more)|retry|do (it|that|so)|finish (it|up|the rest)|next)( (please|now|then|working|step|one|with (it|that|the (plan|rest|next \w+))|from .*|where .*))?\W*$`,
  String.raw`^continue (from )?where`,
  String.raw`^(继续|接着(做|来)?|重试|再试(一次|一下|试)?|下一步|开始|执行)(吧|执行|做|完成|一下)?[\s，。！!.]*$`,
);

const YES = String.raw`(?:y|yes|yep|yeah|sure|lgtm|looks good|sounds good|agreed|approved?)(?:\s*[,.!]|$)|(?:yes|yeah|yep) |(?:是的?|对的?|可以|行|嗯+|同意|没问题|确认|收到)(?:吧|了)?(?:[\s，。！,.!]|$)`;
const NO = String.raw`(?:no|nope)(?:\s*[,.!]|$)|(?:不是?|不对|不用)(?:吧|了)?(?:[\s，。！,.!]|$)`;
/** These answer only when they stand alone: "1." also starts a list, and "Done." a new request. */
const PICK = String.raw`(?:done|both|(?:option )?[a-d\d])(?:\s*[,.!)](?!\w)|$)`;
const ANSWER = new RegExp(String.raw`^(?:(?<yes>${YES})|(?<no>${NO})|${PICK})\s*`, 'i');

const ADDITION = /^(?:also|and|maybe also)\b|^(?:另外|还有|顺便)/i;

/** Only makes sense as a sequel to the turn before. */
const SEQUEL = anyOf(
  String.raw`^(continue|go ahead|fair enough|i (don't )?think|shorter|longer|how (to|do i) test|actually|wait|instead|but|oops|sorry|i meant?|hmm+|undo|revert (it|that|this)|same (error|problem|issue|thing|for))\b`,
  String.raw`^(it|that|this|they)('s| is| was| are| does| did)?(n't| not| still| fails| failed| broke| crashes| works| worked| wrong)\b`,
  String.raw`^(\S+ ){0,4}(still (fail|broken|not|does|gett|get |see|the same|wrong|crash|red)|(does|did)(n't| not) (work|help))`,
  String.raw`^(fix|apply|implement|address|do|test|review|verify|run|try|explain|build|use|make|change|rename|remove|delete) (it|that|them|those|these|all of (them|those))(\s*([,.!?]|$)| (change|fix|edit|all|again|now|please|too|up|and|but|then|so|to|in|for|with|as|instead|anyway)\b)`,
  String.raw`^(implement|execute|follow|apply|address|fix|review) (the |your |this )?(plan|fix|changes?|suggestions?|findings|comments|(code )?review|diff|failing tests?|failures?)\b`,
  String.raw`^(re-?run|run) (all |the |those )*tests?( again)?\W*$|^(add|write) (a |some )?tests? for (it|that|this)\b`,
  String.raw`^(git )?(commit|push|ship it|(open|create|make) (a |the )?(pr|pull request|commit))\b`,
  String.raw`^(why|go with|option \w)\b.{0,25}$`,
  '^(继续|等等|等一下|不对|不是这|但是|改成|改为|换成|撤销|回滚|就用|就按|按(照)?(这个|你的|上面|计划|方案)|方案\\s*[a-d\\d一二三]|选择?\\s*(方案|第|[a-d\\d]))',
  '^.{0,10}(还是|仍然|依然|又)(不行|不对|报错|失败|有问题|没|一样)',
  '^(再|重新)?(跑|运行|执行)(一下|一遍|下)?测试.{0,3}$|^(提交|推送)(吧|一下|代码|并|到|.?$)|^(修复|修|改|审查|检查)(一下|掉)?(它们?|这些|吧|.?$)',
);

const RETURN = /^(?:(?:go(?:ing)? |get(?:ting)? )?back to|return(?:ing)? to)\b|^(?:回到|再回到|回头)/i;

/**
 * How a prompt leans on those before it. `continue` and `assent` (a bare yes, no, pick or thanks) say nothing else.
 * `addition` asks for more, `sequel` remarks on the last turn, and `return` names an earlier subject.
 */
export type Link = 'continue' | 'assent' | 'addition' | 'sequel' | 'return';

export function linkOf(request: string): Link | undefined {
  const whole = core(request);
  const answer = ANSWER.exec(whole);
  const text = answer ? core(whole.slice(answer[0].length)) : whole;
  if (CONTINUE.test(text)) return 'continue';
  if (text.replace(ANSWER, '') === '') return 'assent';
  if (RETURN.test(text)) return 'return';
  if (answer?.groups?.no || SEQUEL.test(text)) return 'sequel';
  return answer?.groups?.yes || ADDITION.test(text) ? 'addition' : undefined;
}

/** Starts with a yes or a no, or is nothing but a pick or an "ok". */
export function opensWithAnswer(request: string): boolean {
  const { yes, no } = ANSWER.exec(core(request))?.groups ?? {};
  return Boolean(yes ?? no) || linkOf(request) === 'assent';
}

const FILLER = new RegExp(
  `^(?:${[
    String.raw`(?:hey|hi|hello)(?: (?:claude|codex|deepseek|gemini|copilot|there)\b[\s,.!]*|[,.!]\s*| (?=can |could |please |I ))`,
    String.raw`(?:ok(?:ay)?|alright|fine|great|nice|cool|perfect|thanks|thank you|yes|so|now|well|claude)[,.!]\s+`,
    String.raw`(?:ok|yes|so|now|and|also|let['’]?s|please|pls|kindly|(?:can|could|would|will) you(?! mind)|go ahead and|help me(?: to)?)[\s,]+`,
    String.raw`I(?:['’]d| would)? (?:like|want|need) (?:you to|your help (?:with|to)) `,
    String.raw`(?:你好|好的|谢谢)[\s，。！,]+|麻烦你?|请(?:你|帮我)|帮我`,
  ].join('|')}){1,6}`,
  'i',
);

/** "Hey Claude, can you please add a test?" as "Add a test". */
export function withoutFiller(request: string): string {
  const filler = FILLER.exec(request)?.[0] ?? '';
  const rest = request.slice(filler.length);
  if (!filler || !rest) return request;
  const stated = /\b(?:can|could|would|will) you\b/i.test(filler)
    ? rest.replace(/^([^.?!]*)\?(?:$|( ))/, (_, ask, more) => (more ? `${ask}. ` : ask))
    : rest;
  return stated.replace(/^[a-z](?=[a-z']*(?:[ ,]|$))/, (initial) => initial.toUpperCase());
}

export const onlyThanks = (request: string): boolean => /thank|谢/i.test(request) && core(request) === '';

const TASK =
  /^\/|^(?:run|add|write|create|build|implement|fix|refactor|explain|show|tell|say|list|find|update)\b|^(?:运行|添加|新增|写|创建|实现|修复|重构|解释)/i;

/** Opens like a request that stands on its own. */
export const setsTask = (request: string): boolean => TASK.test(core(request));

const INTENTS = [
  [
    'review',
    /^\/?(?:code[- ]|security[- ])?(?:review|audit)\b|^(?:do|give) .{0,20}\breview\b|^.{0,12}(?:审查|评审|审核|审阅)(?!意见)/i,
  ],
  [
    'fix',
    /^(?:fix|debug|repair|address|investigate)\b|\b(?:still|is|are|keeps?) (?:failing|broken|crashing)|(?<!\bif \w{1,12} )\b(?:fails|failed|crashes|doesn't work)\b|修复|报错|不行|排查|崩溃/i,
  ],
  [
    'design',
    /^\/?(?:design|plan|propose|brainstorm)\b|\bplan (?:it|this|mode|the implementation)\b|^(?:write|draft|make|come up with) (?:a|an|the) (?:\w+ )?(?:plan|design|proposal)\b|^.{0,6}(?:设计|规划|(?:出|给|写)一?个.{0,6}(?:方案|计划))/i,
  ],
  [
    'requirements',
    /^(?:clarify|gather|write|draft|define|list) .{0,20}\b(?:requirements|user stories|acceptance criteria)\b|(?:梳理|整理|明确|分析|确认).{0,6}需求/i,
  ],
] as const;

export type Intent = (typeof INTENTS)[number][0];

export function intentOf(request: string): Intent | undefined {
  const text = core(request);
  return INTENTS.find(([, pattern]) => pattern.test(text))?.[0];
}
