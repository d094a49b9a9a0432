// Places a graph on a grid, so that messages flow from left to right.

/** Returns a map from each node's id to its `{column, row}`. A row may be a fraction. */
export function layout({ nodes, edges }) {
  const targets = new Map(nodes.map(({ id }) => [id, []]));
  for (const { from, to } of edges) targets.get(from).push(to);
  const hasSource = new Set(edges.map(({ to }) => to));
  const roots = [...nodes.filter(({ id }) => !hasSource.has(id)), ...nodes].map(({ id }) => id);
  const starts = [...roots.filter((id) => targets.get(id).length > 0), ...roots];
  const places = columnsOf(starts, targets);

  // Depth first: each leaf takes the next free row, and a node sits level with what it leads to.
  const freeRow = [];
  const seen = new Set();
  function place(id, floor) {
    seen.add(id);
    const here = places.get(id);
    const lowest = Math.max(floor, freeRow[here.column] ?? 0);
    const rows = [];
    for (const target of targets.get(id)) {
      if (!seen.has(target) && places.get(target).column > here.column) rows.push(place(target, rows.length ? rows.at(-1) + 1 : lowest));
    }
    here.row = rows.length ? (rows[0] + rows.at(-1)) / 2 : lowest;
    freeRow[here.column] = here.row + 1;
    // An edge that skips columns needs its row free in them.
    for (const target of targets.get(id)) {
      const there = places.get(target);
      for (let column = here.column + 1; column < there.column; column++) freeRow[column] = Math.max(freeRow[column] ?? 0, (there.row ?? 0) + 1);
    }
    return here.row;
  }
  for (const id of starts) {
    if (!seen.has(id)) place(id, 0);
  }
  return places;
}

/** Each node goes one column beyond the furthest that leads to it; an edge that closes a cycle does not count. */
function columnsOf(starts, targets) {
  const finished = [];
  const seen = new Set();
  function visit(id) {
    if (seen.has(id)) return;
    seen.add(id);
    targets.get(id).forEach(visit);
    finished.push(id);
  }
  starts.forEach(visit);

  const places = new Map(finished.map((id) => [id, { column: 0 }]));
  const passed = new Set();
  for (const id of finished.reverse()) {
    passed.add(id);
    for (const target of targets.get(id).filter((each) => !passed.has(each))) {
      places.get(target).column = Math.max(places.get(target).column, places.get(id).column + 1);
    }
  }
  return places;
}
