// Tools that run at the provider, such as the advisor. Their results are blocks of the model's own message.
import { asObject, asObjects, asStrings, isObject, type JsonObject } from '../json.ts';

/** The result as Claude Code logs those of its own tools. Encrypted advice and pages are left out. */
export function serverResult(block: JsonObject): { block: JsonObject; details: JsonObject } {
  const { content } = block;
  if (!isObject(content)) return { block, details: { results: [{ content }] } };
  const page = asObject(asObject(content.content).source);
  const texts = [
    content.text,
    content.content,
    content.stdout,
    content.stderr,
    content.error_code,
    content.error_message,
    page.type === 'text' && page.data,
    ...asObjects(content.tool_references).map((tool) => tool.tool_name),
  ];
  const text = asStrings(texts).filter(Boolean).join('\n');
  return { block: { ...block, content: text, is_error: 'error_code' in content }, details: {} };
}
