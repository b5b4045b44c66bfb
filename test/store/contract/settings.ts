import { expect, test } from 'vitest';
import { GUILD, OTHER_GUILD, times } from '../games.js';

export function settingContract(newStores) {
  test("a server's settings are its own, and a change sees the ones before", async () => {
    const [{ settings }, other] = await newStores();
    await settings.update(GUILD, () => ({ ratings: false, language: null, color: 0 }));
    const chosen = await settings.update(GUILD, ({ color: _, ...rest }) => ({ ...rest, turnSeconds: 10 }));
    expect(chosen).toEqual({ ratings: false, language: null, turnSeconds: 10 });
    expect(await other.settings.read(GUILD)).toEqual(chosen);
    expect(await settings.read(OTHER_GUILD)).toEqual({});
  });

  test('changes made at once from two processes are all kept', async () => {
    const stores = await newStores();
    const raise = ({ gamesPerChannel = 0 }) => ({ gamesPerChannel: gamesPerChannel + 1 });
    await Promise.all(times(10, (n) => stores[n % 2].settings.update(GUILD, raise)));
    expect(await stores[0].settings.read(GUILD)).toEqual({ gamesPerChannel: 10 });
  });

  test('a change that throws is undone, and its error is not taken for an outage', async () => {
    const [{ settings }] = await newStores();
    await settings.update(GUILD, () => ({ color: 1 }));
    await expect(settings.update(GUILD, () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
    expect(await settings.update(GUILD, (chosen) => chosen)).toEqual({ color: 1 });
  });
}
