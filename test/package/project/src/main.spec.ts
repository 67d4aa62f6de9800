import { expect, test } from '@jest/globals';
import { fetchWithRetry } from 'gas-fetch-with-retry';
import { createSimulator } from 'gas-fetch-with-retry/testing';
import { loadUser } from './main';

const refusal = { status: 429, headers: { 'Retry-After': '20' } };

test('imported code gets a deadline of its own in each execution', () => {
  const gas = createSimulator();
  gas.serve('https://api.example.com/', refusal, { json: { name: 'Ada' } }, refusal, { json: { name: 'Bo' } }, refusal);
  expect([1, 2, 3].map(() => gas.cell(() => loadUser()))).toEqual(['Ada', 'Bo', 'rate-limit']);
});

test('the bundle runs on its own', () => {
  const gas = createSimulator({ library: false, files: ['dist/Code.js'] });
  gas.serve('https://api.example.com/', 503, { json: { name: 'Ada' } });
  expect(gas.run('loadUser')).toBe('Ada');
});

test('a misspelt option is caught by the types and at run time', () => {
  // @ts-expect-error: there is no such option
  expect(() => createSimulator().run(() => fetchWithRetry('https://api.example.com/', { retries: 3 }))).toThrow(
    'maxAttempts',
  );
});
