/** Arms that have one index for as long as none of them is pulled. */
export interface Group {
  /** No less than their index. */
  ceiling: number;
  /** Tells apart groups that share only a ceiling. */
  key: number;
  arms: number[];
}

/**
 * Groups by rising ceiling. An arm that was just pulled seldom falls far, and all that might be best lie together at
 * the end, so this is quicker than a heap.
 */
export type Ranking = Group[];

export function addArm(ranking: Ranking, arm: number, ceiling: number, key: number): void {
  const alike = findGroup(ranking, ceiling, key);
  if (alike) alike.arms.push(arm);
  else settle(ranking, ranking.push({ ceiling, key, arms: [arm] }) - 1);
}

/** Gives a new ceiling and key to one member of the group at `place`. */
export function moveArm(ranking: Ranking, place: number, member: number, ceiling: number, key: number): void {
  const group = ranking[place];
  const { arms } = group;
  if (group.ceiling === ceiling && group.key === key) return;
  const arm = arms[member];
  if (arms.length > 1) {
    arms[member] = arms[arms.length - 1];
    arms.pop();
    return addArm(ranking, arm, ceiling, key);
  }
  const alike = findGroup(ranking, ceiling, key);
  if (alike) {
    alike.arms.push(arm);
    for (let i = place + 1; i < ranking.length; i++) ranking[i - 1] = ranking[i];
    ranking.pop();
    return;
  }
  group.ceiling = ceiling;
  group.key = key;
  for (; place + 1 < ranking.length && ranking[place + 1].ceiling < ceiling; place++)
    ranking[place] = ranking[place + 1];
  ranking[place] = group;
  settle(ranking, place);
}

/** Moves the group at `place` down past any with a higher ceiling. */
export function settle(ranking: Ranking, place: number): void {
  const group = ranking[place];
  const { ceiling } = group;
  for (; place > 0 && ranking[place - 1].ceiling > ceiling; place--) ranking[place] = ranking[place - 1];
  ranking[place] = group;
}

function findGroup(ranking: Ranking, ceiling: number, key: number): Group | undefined {
  for (let place = ranking.length - 1; place >= 0 && ranking[place].ceiling >= ceiling; place--) {
    if (ranking[place].key === key && ranking[place].ceiling === ceiling) return ranking[place];
  }
  return undefined;
}
