// The tool calls that a script spells out. The script is parsed and never run.
import { createRequire } from 'node:module';
import type * as Acorn from 'acorn';
import type { AnyNode, CallExpression, Pattern } from 'acorn';
import { asArray, asObject, isObject } from '../json.ts';

export interface NamedCall {
  tool: string;
  /** What only running the script would tell is undefined. */
  input: unknown;
  /** No condition or early exit stands before it. */
  isSure: boolean;
}

/** Loaded by the first script that needs it. */
let acorn: typeof Acorn | undefined;

/** In the order written. Empty if the script does not parse, or would take long to follow. */
export function namedCalls(code: string): NamedCall[] {
  acorn ??= createRequire(import.meta.url)('acorn') as typeof Acorn;
  const walk = new Walk(10_000 + code.length * 20);
  try {
    const options = { allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true };
    walk.visit(acorn.parse(code, { ecmaVersion: 'latest', ...options }), true);
    return walk.calls;
  } catch {
    return [];
  }
}

const MAY_NOT_RUN = new Set(['consequent', 'alternate', 'handler', 'cases']);
const RUNS_ANY_NUMBER_OF_TIMES = /Function|^(For|While|DoWhile|Logical)/;
const EXITS = /^(Throw|Return|Break|Continue)Statement$/;

const nameOf = (node: AnyNode): string | undefined => (node.type === 'Identifier' ? node.name : undefined);

class Walk {
  readonly calls: NamedCall[] = [];
  #constants = new Map<string, unknown>();
  #mayHaveLeft = false;
  #budget: number;

  constructor(budget: number) {
    this.#budget = budget;
  }

  visit(node: AnyNode, isSure: boolean): void {
    this.#spend(1);
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) {
        if (init) this.visit(init, isSure);
        this.#bind(id, node.kind === 'const' ? this.#valueOf(init) : undefined);
      }
    } else if (node.type === 'ForOfStatement') {
      const item = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]!.id : node.left;
      this.#repeat(node.right, item, node.body, isSure);
    } else if (node.type !== 'CallExpression' || !this.#visitCall(node, isSure)) {
      if ('params' in node) for (const parameter of node.params) this.#bind(parameter, undefined);
      const runsOnce = isSure && !RUNS_ANY_NUMBER_OF_TIMES.test(node.type);
      for (const [key, value] of Object.entries(node)) {
        const children = [value].flat().filter((child) => typeof asObject(child).type === 'string');
        for (const child of children) this.visit(child, runsOnce && !MAY_NOT_RUN.has(key));
      }
      const isExit = node.type === 'CallExpression' ? nameOf(node.callee) === 'exit' : EXITS.test(node.type);
      this.#mayHaveLeft ||= isExit && !isSure;
    }
  }

  /** True for a tool's call, and for a `map` or `forEach`. */
  #visitCall({ callee, arguments: [first] }: CallExpression, isSure: boolean): boolean {
    if (callee.type !== 'MemberExpression') return false;
    const method = callee.computed ? String(this.#valueOf(callee.property)) : nameOf(callee.property)!;
    if (nameOf(callee.object) === 'tools') {
      if (first) this.visit(first, isSure);
      this.calls.push({ tool: method, input: this.#valueOf(first), isSure: isSure && !this.#mayHaveLeft });
      return true;
    }
    if ((method !== 'map' && method !== 'forEach') || first?.type !== 'ArrowFunctionExpression') return false;
    this.#repeat(callee.object, first.params[0], first.body, isSure);
    return true;
  }

  #repeat(list: AnyNode, item: Pattern | undefined, body: AnyNode, isSure: boolean): void {
    this.visit(list, isSure);
    const items = this.#valueOf(list);
    for (const value of Array.isArray(items) ? items : [undefined]) {
      this.#bind(item, value);
      this.visit(body, isSure && Array.isArray(items));
    }
  }

  #bind(pattern: Pattern | null | undefined, value: unknown): void {
    if (pattern?.type === 'Identifier') this.#constants.set(pattern.name, value);
    else if (pattern?.type === 'ArrayPattern') {
      pattern.elements.forEach((element, index) => this.#bind(element, asArray(value)[index]));
    } else if (pattern?.type === 'ObjectPattern') {
      for (const field of pattern.properties) {
        if (field.type === 'Property') this.#bind(field.value, fieldOf(value, nameOf(field.key)));
      }
    }
  }

  #valueOf(node: AnyNode | null | undefined): unknown {
    this.#spend(1);
    switch (node?.type) {
      case 'Literal':
        return node.regex || node.bigint ? undefined : node.value;
      case 'Identifier': {
        const value = this.#constants.get(node.name);
        this.#spend(JSON.stringify(value)?.length ?? 0);
        return value;
      }
      case 'ArrayExpression':
        return node.elements.map((element) => this.#valueOf(element));
      case 'ObjectExpression':
        return Object.fromEntries(
          node.properties.flatMap((field) =>
            field.type === 'Property'
              ? [[nameOf(field.key) ?? this.#valueOf(field.key), this.#valueOf(field.value)]]
              : [],
          ),
        );
      case 'MemberExpression':
        return fieldOf(
          this.#valueOf(node.object),
          node.computed ? this.#valueOf(node.property) : nameOf(node.property),
        );
      case 'TemplateLiteral':
      case 'TaggedTemplateExpression': {
        const { quasis, expressions } = 'quasi' in node ? node.quasi : node;
        const texts = quasis.map(({ value }) => ('tag' in node ? value.raw : value.cooked));
        return joined(
          texts.flatMap((text, at) => (at > 0 ? [this.#valueOf(expressions[at - 1]), text] : [text])),
        );
      }
      case 'BinaryExpression':
        return node.operator === '+'
          ? joined([this.#valueOf(node.left), this.#valueOf(node.right)])
          : undefined;
      default:
        return undefined;
    }
  }

  #spend(cost: number): void {
    if ((this.#budget -= cost) < 0) throw new RangeError('The script is too involved to follow');
  }
}

const fieldOf = (value: unknown, key: unknown): unknown =>
  (isObject(value) || Array.isArray(value)) && Object.hasOwn(value, String(key))
    ? Reflect.get(value, String(key))
    : undefined;

const joined = (parts: unknown[]): string | undefined =>
  parts.every((part) => typeof part === 'string') ? parts.join('') : undefined;
