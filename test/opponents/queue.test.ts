import { afterEach, expect, test, vi } from 'vitest';
import { MAX_WAIT_MILLISECONDS, Queue } from '../../src/opponents/engine-pool.js';

afterEach(() => vi.restoreAllMocks());

const outcomesOf = (tasks) => Promise.all(tasks.map((task) => task.catch(({ name }) => name)));

test("one person's flood leaves room for the others, and for that person afterwards", async () => {
  const queue = new Queue(1, 4);
  const ask = (userId) => queue.run('search', async () => userId, userId);
  const outcomes = await outcomesOf([...Array(50).fill('ann'), 'bob', 'eve'].map(ask));
  expect(outcomes.filter((outcome) => outcome !== 'TryLater')).toEqual(['ann', 'ann', 'bob', 'eve']);
  expect(await ask('ann')).toBe('ann');
});

test('the categories take turns', async () => {
  const queue = new Queue(1, 10);
  const order = [];
  const add = (category, name) => queue.run(category, async () => order.push(name));
  await Promise.all([
    ...['s1', 's2', 's3', 's4'].map((name) => add('search', name)),
    add('exact', 'e1'),
    add('exact', 'e2'),
  ]);
  expect(order).toEqual(['s1', 'e1', 's2', 'e2', 's3', 's4']);
});

test('no more tasks run at once than there are slots', async () => {
  const queue = new Queue(2, 10);
  let running = 0;
  const task = async () => {
    const together = ++running;
    await new Promise(setImmediate);
    running--;
    return together;
  };
  expect(Math.max(...(await Promise.all(Array.from({ length: 6 }, () => queue.run('search', task)))))).toBe(2);
});

test('a full queue is busy, and takes tasks again once it has room', async () => {
  const queue = new Queue(1, 2);
  const task = async () => 'done';
  expect(await outcomesOf([1, 2, 3].map(() => queue.run('exact', task)))).toEqual(['done', 'done', 'TryLater']);
  expect(await queue.run('exact', task)).toBe('done');
});

test('a task that has waited too long is not started', async () => {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  const queue = new Queue(1, 10);
  const late = vi.fn();
  const slow = async () => void clock.mockReturnValue(MAX_WAIT_MILLISECONDS + 1);
  expect(await outcomesOf([queue.run('exact', slow), queue.run('exact', late)])).toEqual([undefined, 'TryLater']);
  expect(late).not.toHaveBeenCalled();
});

test('a task that fails frees its slot', async () => {
  const queue = new Queue(1, 1);
  await expect(queue.run('exact', () => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
  expect(await queue.run('exact', async () => 'done')).toBe('done');
});
