// Addresses within the console, such as #/queues/%2F/orders?name=x.

export function href(parts, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined && value !== '')).toString();
  return `#/${parts.map(encodeURIComponent).join('/')}${search && `?${search}`}`;
}

/** Where the user is: the parts of the path, and the query. */
export function here() {
  const [path, search] = location.hash.replace(/^#\/?/, '').split('?');
  const query = Object.fromEntries(new URLSearchParams(search));
  try {
    return { parts: path.split('/').map(decodeURIComponent), query };
  } catch {
    return { parts: [path], query };
  }
}

export function go(...parts) {
  location.hash = href(parts);
}

/** Keeps a page's search or order in its address, for a reload, a bookmark or the back button. */
export function remember(changes) {
  const { parts, query } = here();
  history.replaceState(null, '', href(parts, { ...query, ...changes }));
}
