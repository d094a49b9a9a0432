// The broker's HTTP API.

const TOKEN = 'warren.token';
const READ_TIMEOUT_MILLIS = 15_000;

/** `status` is 0 if the broker gave no answer. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;
export const keepToken = (token) => sessionStorage.setItem(TOKEN, token);
export const forgetToken = () => sessionStorage.removeItem(TOKEN);

export const get = (path, query = {}) => request('GET', path, { query, signal: AbortSignal.timeout(READ_TIMEOUT_MILLIS) });
export const put = (path, body) => request('PUT', path, { body });
export const post = (path, body) => request('POST', path, { body });
export const remove = (path) => request('DELETE', path);

export const exists = (path) =>
  get(path).then(() => true, (failure) => (failure.status === 404 ? false : Promise.reject(failure)));

/** A reviver for JSON.parse that keeps every digit of an integer too long for JavaScript. */
export const keepLongNumbers = (_, value, context) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && JSON.rawJSON ? JSON.rawJSON(context.source) : value;

async function request(method, path, { query = {}, body, signal } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  const url = `api/${path.filter((part) => part !== undefined).map(segment).join('/')}${search && `?${search}`}`;
  const token = sessionStorage.getItem(TOKEN);
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(body && { 'Content-Type': 'application/json' }) };
  let response;
  let text;
  try {
    response = await fetch(url, { method, headers, signal, body: body && JSON.stringify(body) });
    text = await response.text();
  } catch {
    throw new ApiError(0, 'The broker does not answer.');
  }
  const isJson = text !== '' && response.headers.get('Content-Type')?.includes('json');
  const answer = isJson ? JSON.parse(text, keepLongNumbers) : undefined;
  if (response.ok) return answer;
  if (response.status === 401 && token && token === sessionStorage.getItem(TOKEN)) dispatchEvent(new Event('loginexpired'));
  throw new ApiError(response.status, answer?.reason ?? `The broker answered with HTTP status ${response.status}.`);
}

function segment(name) {
  // A browser resolves these as in a file's path, so the request would act on something else.
  if (name === '.' || name === '..') throw new ApiError(400, `A browser cannot address the name “${name}”.`);
  return encodeURIComponent(name);
}
