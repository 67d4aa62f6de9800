import type { LockTarget, StoreName } from '../common/protocol.js';
import type { Bridge } from './bridge.js';

/** A service with the three getters `getScriptX`, `getUserX` and `getDocumentX`. */
function storeService(bridge: Bridge, type: string, open: (store: StoreName) => object): object {
  const getter = (owner: string): [string, () => object] => [
    `get${owner}${type}`,
    () => {
      bridge.call(`${type}Service.get${owner}${type}`);
      return open(owner.toLowerCase() as StoreName);
    },
  ];
  return Object.fromEntries(['Script', 'User', 'Document'].map(getter));
}

export function createCacheService(bridge: Bridge): object {
  return storeService(bridge, 'Cache', (store) =>
    bridge.remote('Cache', store, ['get', 'getAll', 'put', 'putAll', 'remove', 'removeAll']),
  );
}

export function createLockService(bridge: Bridge): object {
  let handles = 0;
  return storeService(bridge, 'Lock', (store) => {
    const target: LockTarget = { store, handle: handles++ };
    return bridge.remote('Lock', target, ['tryLock', 'waitLock', 'hasLock', 'releaseLock']);
  });
}

export function createPropertiesService(bridge: Bridge): object {
  return storeService(bridge, 'Properties', (store) =>
    bridge.remote(
      'Properties',
      store,
      ['getProperty', 'getProperties', 'getKeys'],
      ['setProperty', 'setProperties', 'deleteProperty', 'deleteAllProperties'],
    ),
  );
}
