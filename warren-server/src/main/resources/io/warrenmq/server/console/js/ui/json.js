import { h } from '../dom.js';

const TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s{}[\],:]+/g;
const MAX_INDENT = 32;

/**
 * JSON, indented and coloured, or undefined if the text is not JSON. Only the space between tokens
 * changes: writing a parsed value out again would round long numbers and drop repeated keys.
 */
export function formattedJson(text) {
  try {
    JSON.parse(text);
  } catch {
    return undefined;
  }
  let depth = 0;
  const line = () => `\n${'  '.repeat(Math.min(depth, MAX_INDENT))}`;
  return text.match(TOKEN).map((token, index, tokens) => {
    if (token === '{' || token === '[') {
      depth++;
      return token + line();
    }
    if (token === '}' || token === ']') {
      depth--;
      return line() + token;
    }
    if (token === ',') return token + line();
    if (token === ':') return ': ';
    return h('span', { class: tone(token, tokens[index + 1]) }, token);
  });
}

function tone(token, next) {
  if (next === ':') return 'blue';
  if (token.startsWith('"')) return 'green';
  return /^[-\d]/.test(token) ? 'amber' : 'violet';
}
